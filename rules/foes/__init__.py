"""Reading adversaries: `line` for one that is jotted down, `layout` and `blocks` for a book's stat blocks."""
