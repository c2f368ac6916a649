"""The Carnet: its index, its pages and their pictures."""
