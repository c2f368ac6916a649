"""Relaying what a whole table sees to its Discord channel."""
