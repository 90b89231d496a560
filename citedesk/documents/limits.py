"""How large a document may be. Each limit is checked before the work that it guards."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_TEXT_FILE_BYTES = 10 * MEGABYTE  # Markdown and text, where every byte is prose to parse
MAX_PAGES = 2000
MAX_SCANNED_PAGES = 300
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_TABLE_COLUMNS = 100  # a cell that claims to span more is cut to this
