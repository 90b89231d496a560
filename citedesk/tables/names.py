"""Column names as people write them: Monthly Income, MonthlyIncome and monthly_income are one name."""

import re
import unicodedata
from collections.abc import Sequence

from citedesk.text.fuzzy import closest
from citedesk.text.writing import first_few

_MOST_NAMES_LISTED = 60


def name_key(name: str) -> str:
    return re.sub(r"[\s_.\-]+", "", unicodedata.normalize("NFKC", name).casefold())


def name_words(name: str) -> list[str]:
    """EmployeeID and employee_id both give employee, id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W_]+", spaced.casefold())


def find_name(wanted: str, names: Sequence[str]) -> str | None:
    if wanted in names:
        return wanted
    key = name_key(wanted)
    return next((name for name in names if name_key(name) == key), None)


def describe_missing(file: str, missing: Sequence[str], names: Sequence[str]) -> str:
    described = []
    for name in missing:
        close = closest(name, names, 0.75)
        described.append(f"{name!r} (did you mean {close!r}?)" if close else repr(name))
    listed = first_few(names, _MOST_NAMES_LISTED)
    return f"{file} has no column {', '.join(described)}; it has {listed}. Use one of those, or rename the column."
