"""Exports, imports, portraits, printing and deletion."""
