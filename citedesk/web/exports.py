"""Lists as JSON, or as a CSV file in which text stays text."""

import csv
import io
from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from fastapi import Query, Response
from pydantic import BaseModel

from citedesk.tables.export import safe_cell

Format = Annotated[Literal["json", "csv"], Query(alias="format")]
Item = TypeVar("Item", bound=BaseModel)


def listing(items: Sequence[Item], form: str, name: str, columns: Sequence[str]) -> Sequence[Item] | Response:
    if form == "json":
        return items
    text = io.StringIO()
    rows = (item.model_dump(mode="json") for item in items)
    csv.writer(text).writerows([columns, *([safe_cell(row[column]) for column in columns] for row in rows)])
    # The BOM makes Excel read it as UTF-8.
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(text.getvalue().encode("utf-8-sig"), media_type="text/csv", headers=headers)
