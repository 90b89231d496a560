"""Readers that turn a file's bytes into headings, paragraphs, list items and table rows."""
