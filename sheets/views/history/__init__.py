"""The journal of past game sessions, and their recaps."""
