"""Requests in, HTML out. `access` decides who may reach each view."""
