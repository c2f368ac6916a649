"""Every write to a campaign. They all pass through `journal.action`."""
