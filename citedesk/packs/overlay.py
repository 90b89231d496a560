"""Settings made in the console, as a JSON merge patch (RFC 7396) over pack.yaml, and what they may not touch."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from citedesk.errors import InputError, describe_invalid
from citedesk.packs.pack import PackConfig

Data = dict[str, Any]
Path = tuple[str, ...]

# These name files of the server, shape the index, or are a programmer's work. So pack.yaml alone sets them.
_OF_A_TABLE = ("file", "escalation", "tool", "name")
_FIXED = [
    *[(key,) for key in ("version", "id", "rules", "market", "boundaries")],
    *[("documents", key) for key in ("folder", "files", "chunking", "probes")],
    *[("records", key) for key in _OF_A_TABLE],
    *[("records", "tables", "*", key) for key in _OF_A_TABLE],
    ("brand", "logo"),
    ("governance", "tools"),
]


class Difference(BaseModel):
    path: Path
    was: Any
    now: Any


def is_fixed(path: Path) -> bool:
    starts = (fixed for fixed in _FIXED if len(path) >= len(fixed))
    return any(all(one in ("*", step) for one, step in zip(fixed, path, strict=False)) for fixed in starts)


def as_written(config: PackConfig) -> Data:
    """Only the keys that were set."""
    return config.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def laid_over(config: PackConfig, patch: Data) -> PackConfig:
    try:
        return PackConfig.model_validate(_merged(as_written(config), patch)) if patch else config
    except ValidationError as error:
        raise InputError(
            describe_invalid([one | {"loc": one["loc"] or ("settings",)} for one in error.errors()])
        ) from None


def patch_between(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: patch_between(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def differences(old: PackConfig, new: PackConfig) -> list[Difference]:
    """What is new is listed key by key, and what has gone as a whole."""
    return list(_differences(old.model_dump(mode="json"), new.model_dump(mode="json"), ()))


def _differences(old: Any, new: Any, path: Path) -> Iterator[Difference]:
    if isinstance(new, dict) and (old or new):
        old = old or {}
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield Difference(path=path, was=old, now=new)


def _merged(data: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    data = data if isinstance(data, dict) else {}
    changed = {key: _merged(data.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in (data | changed).items() if value is not None}
