"""Values on their way into a CSV file that someone will open in a spreadsheet."""

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def safe_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers."""
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))):
        return "'" + value
    return value
