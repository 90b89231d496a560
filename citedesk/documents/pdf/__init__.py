"""A PDF holds only glyphs at positions. These modules rebuild its words, lines, tables and paragraphs."""
