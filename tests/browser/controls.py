"""What a page offers to tap or to fill in, as someone who scrolls through it would see."""

_NAMES = """(root, selector) => [...root.querySelectorAll(selector)]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .map((control) => control.ariaLabel || (control.labels?.[0] ?? control).textContent || control.name)
  .map((name) => name.trim().replace(/\\s+/g, " "))"""


def controls(page):
    """The names of the buttons, links, fields and summaries of the open panel, or else of the page."""
    panels = page.locator("dialog[open]")
    root = panels.last if panels.count() else page.locator("body")
    return root.evaluate(_NAMES, "button, a[href], input, textarea, select, summary")
