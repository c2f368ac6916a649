"""Running the server: its environment, its limits, and the safety of its data."""
