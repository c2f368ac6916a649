"""Backups that happen by themselves: the files, when one is due, and the process that makes it."""
