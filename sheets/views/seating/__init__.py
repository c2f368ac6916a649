"""Seats, devices and who plays whom."""
