"""The console's forms for the settings, made from the pack's models. setting_words.yaml puts their keys in words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal
from zoneinfo import available_timezones

import yaml
from pydantic import BaseModel

from citedesk.errors import PackError
from citedesk.packs.overlay import is_fixed
from citedesk.packs.pack import PackConfig
from citedesk.packs.records import UPLOADED, TableConfig
from citedesk.records.store import record_store
from citedesk.records.table import RecordTable
from citedesk.storage.workspace import Workspace

Schema = dict[str, Any]
Choices = dict[str, Sequence[str]]
Kind = Literal["text", "number", "flag", "choice", "list", "mapping", "group"]

_KINDS: dict[str, Kind] = {"integer": "number", "number": "number", "boolean": "flag", "array": "list"}
_BY_COLUMN = ("fields", "staff_fields", "private_fields", "team_fields", "words")  # set in the table of columns


class Control(BaseModel):
    key: str
    label: str
    hint: str = ""
    kind: Kind
    default: Any = None
    options: dict[str, str] = {}  # of a choice, with their labels
    parts: list["Control"] = []  # of a group; for a list or a mapping, the one for an item


class ColumnForm(BaseModel):
    name: str
    label: str
    readers: Literal["nobody", "admins", "private", "staff", "owner", "team"]


class TableForm(BaseModel):
    key: str
    is_uploaded: bool
    problem: str = ""
    rows: int = 0
    id: str | None = None
    owner: str | None = None
    columns: list[ColumnForm] = []
    controls: list[Control] = []


def pack_form(tables: Sequence[TableForm]) -> list[Control]:
    """Without the tables, which have a form each."""
    return _controls(PackConfig, (), [column.name for table in tables for column in table.columns])


def table_forms(workspace: Workspace) -> list[TableForm]:
    config, forms = workspace.pack.config.records, []
    for key, section in config.every_table.items() if config else ():
        form = TableForm(key=key, is_uploaded=section.file.startswith(UPLOADED))
        try:
            table = record_store(workspace).table(key).current().table
        except PackError as error:
            form.problem = str(error)
        else:
            form.rows, form.id, form.owner = len(table), table.id, table.owner
            names = dict.fromkeys([*table.header, *table.columns])
            form.columns = [_column(table, name) for name in names if name != table.manager_name]
        controls = _controls(TableConfig, ("records",), [column.name for column in form.columns])
        form.controls = [one for one in controls if one.key not in _BY_COLUMN]
        forms.append(form)
    return forms


def _column(table: RecordTable, name: str) -> ColumnForm:
    if not (column := table.columns.get(name)):
        return ColumnForm(name=name, label="", readers="nobody")
    facts = {"admins": column.private and column.staff_only}
    facts |= {"private": column.private, "staff": column.staff_only, "team": name in table.team_fields, "owner": True}
    return ColumnForm(
        name=name,
        label=", ".join(column.words) or column.label,
        readers=next(who for who, holds in facts.items() if holds),
    )


def _controls(model: type[BaseModel], path: tuple[str, ...], columns: Sequence[str]) -> list[Control]:
    schema = model.model_json_schema()
    choices = {"columns": columns, "zones": sorted(available_timezones())}
    return _control(schema, schema.get("$defs", {}), choices, path, "").parts


def _control(schema: Schema, models: dict[str, Schema], choices: Choices, path: tuple[str, ...], name: str) -> Control:
    """`name` is the model's and the key, such as HelpConfig.country."""
    schema = next((one for one in schema.get("anyOf", []) if one.get("type") != "null"), {}) | schema
    schema = models.get(schema.get("$ref", "").rpartition("/")[2], {}) | schema
    key, words = name.rpartition(".")[2], _words().get(name, {})
    control = Control(
        key=key,
        label=words.get("label", key.replace("_", " ").capitalize()),
        hint=words.get("hint", "" if "properties" in schema else schema.get("description", "")),
        kind=_KINDS.get(schema.get("type", ""), "text"),
        default=schema.get("default"),
    )
    if "properties" in schema:
        keys = (key for key in schema["properties"] if not is_fixed((*path, key)) and key != "records")
        parts = [
            _control(schema["properties"][key], models, choices, (*path, key), f"{schema['title']}.{key}")
            for key in keys
        ]
        control.kind, control.parts = "group", parts
    elif (item := _item_of(schema)) is not None:
        control.kind = "list" if "items" in schema else "mapping"
        control.parts = [_control(item, models, choices, (*path, "*"), f"{name}.item")]
    elif options := choices.get(words.get("of", "")) or schema.get("enum"):
        control.kind = "choice"
        control.options = {one: one if "of" in words else words.get(one, one) for one in options}
    return control


def _item_of(schema: Schema) -> Schema | None:
    patterned = next(iter(schema.get("patternProperties", {}).values()), None)
    item: Schema | None = schema.get("items", schema.get("additionalProperties", patterned))
    return item if isinstance(item, dict) else None


@cache
def _words() -> dict[str, dict[str, str]]:
    listed: dict[str, dict[str, str]] = yaml.safe_load(
        Path(__file__).with_name("setting_words.yaml").read_text("utf-8")
    )
    return listed
