"""Reading adversaries: `line` for one that is jotted down, `tables`, `layout` and `blocks` for a book's."""
