"""Running the server: its environment, its guards, and the safety of its data."""
