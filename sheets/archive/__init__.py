"""A table's data in and out: JSON archives, and the journal as a spreadsheet. See docs/archive.md."""
