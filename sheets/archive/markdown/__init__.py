"""The Carnet as a folder of Markdown files and pictures, as Obsidian keeps one. See docs/archive.md."""
