"""The rules, for anyone to read or print."""
