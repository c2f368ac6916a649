"""The table's screen: what it fetches, and the MC's page for it."""
