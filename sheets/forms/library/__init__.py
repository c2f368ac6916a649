"""The forms of a campaign's library."""
