"""Questions about particular rows: by id, the caller's own, or the ones that were just talked about."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from citedesk.records.grammar import ID_WORDS, WHOLE_RECORD, Role
from citedesk.records.tags import Tag, Tagger, letters
from citedesk.records.words import stem

_BEFORE_A_FIELD = ("the", "their", "his", "her", "its", "'s", "and", "what", "which", "many", "much")
_YES_OR_NO = ("is", "are", "was", "were", "has", "have", "had", "do", "does", "did")
_ABOUT_ME = re.compile(
    r"\W*(?:(?:what|which) [\w ]+ am i(?: in)?|how old am i|how much do i (?:earn|make)|(?P<when>when was i \w+))\W*",
    re.IGNORECASE,
)
_CONTINUING = re.compile(r"\W*(?:and|what about|how about|same|now|also)\b", re.IGNORECASE)


@dataclass(frozen=True)
class RowRequest:
    ids: list[str] = field(default_factory=list)  # as typed; none, and not `own`, means that it must be asked for
    own: bool = False
    fields: list[str] = field(default_factory=list)  # none means the summary
    not_held: list[str] = field(default_factory=list)  # what was asked for and is no field
    only_not_held: bool = False
    for_documents: str = ""  # the same words, where they ask about a policy too


@dataclass(frozen=True)
class Earlier:
    request: RowRequest
    last_turn: bool


def read_rows(tagger: Tagger, text: str, tags: list[Tag], earlier: Earlier | None) -> RowRequest | None:
    tags = [tag.as_role(Role.FILLER) if _adds_nothing(tag) else tag for tag in tags]
    tags = [
        tag.as_role(Role.UNKNOWN) if tag.words in ID_WORDS and letters(tags[:at]).endswith(Role.UNKNOWN) else tag
        for at, tag in enumerate(tags)
    ]
    tags = _bare_numbers_as_ids(tagger, tags, earlier)
    roles = letters(tags)
    fields = _fields(tagger, tags)
    if Role.ID in roles:
        ids = list(dict.fromkeys(tag.text for tag in tags if tag.role is Role.ID))
        request = _about(tagger, text, tags, ids, fields)
        only_ids = not roles.strip("faoI")
        if earlier and earlier.last_turn and only_ids and (_CONTINUING.match(text) or not earlier.request.ids):
            return RowRequest(ids, fields=earlier.request.fields)
        return request
    if own := _about_me(tagger, text, tags, fields):
        return own
    if Role.POLICY in roles or re.search("[FGKP]", re.sub("K(?=C)", "", roles)):
        return None
    understood = not re.search("[U9DM]", roles)
    earlier_ids = earlier.request.ids if earlier else []
    nouns = [at for at, tag in enumerate(tags) if tag.role is Role.NOUN or tag.words in ("record", "records")]
    if Role.MINE in roles:
        if re.search("Vf*m", roles):  # "cancel my order" is a deed, not the status Cancelled
            return None
        if understood and re.search("m[fVC]*[Nn]", roles) and nouns:
            return RowRequest(own=True, fields=fields, not_held=_missing_date(tagger, tags))
        return _own_field(tagger, tags, fields) if understood else None
    if any(tags[at].before in ("that", "this", "same", "those", "these") for at in nouns):
        if earlier_ids and (understood or fields or re.search("U+f+N", roles)):
            return _about(tagger, text, tags, earlier_ids, fields)
        return RowRequest(fields=fields) if understood and Role.VALUE not in roles[: nouns[0]] else None
    if not (earlier and earlier_ids and understood):
        return None
    pointed = bool(re.search("[rR]", roles)) or any(tags[at].before == "the" for at in nouns)
    by_name = any(tag.role is Role.COLUMN and not tag.meaning.loose for tag in tags)
    asks_status = any(tag.words in ("status", "details") for tag in tags)
    if earlier.last_turn and pointed and (fields or asks_status):
        return RowRequest(earlier_ids, fields=fields)
    if fields and Role.VALUE not in roles and ((earlier.last_turn and not nouns) or (Role.THAT in roles and by_name)):
        return RowRequest(earlier_ids, fields=fields)
    return None


def _adds_nothing(tag: Tag) -> bool:
    is_a_field = tag.role in (Role.COLUMN, Role.VALUE) and not tag.meaning.loose
    return tag.role in (Role.SOFT, Role.CURRENCY) or (
        tag.words in WHOLE_RECORD and not is_a_field and tag.role is not Role.ID
    )


def _bare_numbers_as_ids(tagger: Tagger, tags: list[Tag], earlier: Earlier | None) -> list[Tag]:
    """ "What about 1025?" just after a lookup, and "the price of 1025" where ids are plain numbers."""
    content = letters(tags).replace(Role.FILLER, "")
    numbers = [tag for tag in tags if tag.role is Role.NUMBER]
    if not numbers or not all(tag.text.isdigit() for tag in numbers):
        return tags
    continues = earlier and earlier.last_turn and re.fullmatch("a?C?(?:9a?)+", content)
    exact_field = any(tag.role is Role.COLUMN and not tag.meaning.loose for tag in tags)
    placed = numbers[0].before == "#" or (numbers[0].before in ("of", "for") and exact_field)
    if continues or (tagger.table.ids.has_numbers and placed and re.fullmatch("(?:Ca?)*(?:9a?)+", content)):
        return [tag.as_role(Role.ID) if tag.role is Role.NUMBER else tag for tag in tags]
    return tags


def _fields(tagger: Tagger, tags: list[Tag]) -> list[str]:
    """Named columns, and the columns of named values: "is it cancelled?" asks for the status."""
    table, parts = tagger.table, tagger.vocabulary.parts
    said = {stem(word) for tag in tags for word in tag.words.split()}
    fields: list[str] = []
    for at, tag in enumerate(tags):
        columns = list(tag.meaning.columns)
        if tag.role is Role.UNKNOWN and len(tag.words) > 4:
            columns = [
                name for name in table.columns if stem(tag.words) == stem(parts[name][-1] if parts[name] else "")
            ]
        if _is_another_thing(tags, at):
            continue
        closest = max((len(said & set(map(stem, parts[name]))) for name in columns), default=0)
        fields += [name for name in columns if len(said & set(map(stem, parts[name]))) == closest]
    if tags[0].words == "how much":  # "how much did the payer cover" wants the payer's amount, not the payer
        amounts = [name for name, column in table.columns.items() if column.kind == "number"]
        if not set(fields) & set(amounts):
            fields = [name for name in amounts if said & set(map(stem, parts[name]))] or fields
    if tags[0].words == "when" and not fields:
        fields = [name for name, column in table.columns.items() if column.kind == "date"]
    return [name for name in dict.fromkeys(fields) if name != table.id or Role.ID not in letters(tags)]


def _is_another_thing(tags: list[Tag], at: int) -> bool:
    """ "The tax rate" is not the hourly rate, and "the manager of X" does not ask whether X is a manager."""
    tag = tags[at]
    if tag.role is Role.VALUE:
        return tag.before in ("the", "'s", "their", "his", "her") and tags[0].words not in _YES_OR_NO
    after_unknown = at > 0 and tags[at - 1].role is Role.UNKNOWN and tags[at - 1].before in _BEFORE_A_FIELD
    return tag.role is Role.COLUMN and tag.meaning.loose and after_unknown


def _about(tagger: Tagger, text: str, tags: list[Tag], ids: list[str], fields: list[str]) -> RowRequest:
    roles = letters(tags)
    parts = {stem(part) for name in fields for part in tagger.vocabulary.parts[name]}
    strange = [
        (tag.role is Role.UNKNOWN and stem(tag.words) not in parts) or _is_another_thing(tags, at)
        for at, tag in enumerate(tags)
    ]
    runs = [
        [tag for tag, _ in run] for odd, run in groupby(zip(tags, strange, strict=True), lambda pair: pair[1]) if odd
    ]
    if Role.POLICY in roles and (runs or Role.VALUE in roles):
        general = text
        for tag in reversed([tag for tag in tags if tag.role is Role.ID]):
            stand_in = "someone" if tag.before in ("can", "could", "may", "must") else f"the {tagger.table.nouns[0]}"
            general = f"{general[: tag.start]}{stand_in}{general[tag.end :]}"
        return RowRequest(ids, for_documents=general)
    named = [run for run in runs if run[0].before in _BEFORE_A_FIELD or run[0] is tags[0]]
    not_held = [text[run[0].start : run[-1].end] for run in (named if fields else named or runs)]
    asks_for_it = bool(named) and not fields and tags[0].words not in _YES_OR_NO
    wants_summary = any(tag.words in ("status", "details") for tag in tags)
    not_held += _missing_date(tagger, tags) if not (fields or not_held) else []
    not_held += _other_times(tagger, tags, fields)
    return RowRequest(ids, fields=fields, not_held=not_held, only_not_held=asks_for_it and not wants_summary)


def _other_times(tagger: Tagger, tags: list[Tag], fields: list[str]) -> list[str]:
    """A row holds one price, which need not be "the price last year"."""
    if not fields or any(tagger.table.columns[name].kind == "date" for name in fields):
        return []
    return [tag.text for tag in tags if tag.role is Role.PERIOD and tag.words != "today"] + [
        f"in {tag.text}" for tag in tags if tag.role is Role.NUMBER and tag.before == "in"
    ]


def _about_me(tagger: Tagger, text: str, tags: list[Tag], fields: list[str]) -> RowRequest | None:
    """ "Which team am I in?" asks for a field of one's own row, though "I" mostly marks a question about a rule."""
    asked = _ABOUT_ME.fullmatch(text)
    if not asked or tagger.caller.local or not re.fullmatch("L?(?:Cp|pC)", letters(tags).replace(Role.FILLER, "")):
        return None
    fits = all((tagger.table.columns[name].kind == "date") == bool(asked["when"]) for name in fields)
    is_the_row = tagger.table.owner == tagger.table.id and tagger.table.rows_of(tagger.caller.subject)
    return RowRequest(own=True, fields=fields) if fields and fits and is_the_row else None


def _missing_date(tagger: Tagger, tags: list[Tag]) -> list[str]:
    has_dates = any(column.kind == "date" for column in tagger.table.columns.values())
    return ["date"] if tags[0].words == "when" and not has_dates else []


def _own_field(tagger: Tagger, tags: list[Tag], fields: list[str]) -> RowRequest | None:
    """ "What is my status?" names no row, so it is taken only from someone who has one."""
    content = letters(tags).replace(Role.FILLER, "")
    asks_status = content == "m" and any(tag.words in ("status", "details", "profile") for tag in tags)
    plain = re.fullmatch("L?mC(?:am?C)*", content) and tags[0].words not in ("when", "how", "where", *_YES_OR_NO)
    counted = content == "KCm" and not any(tag.meaning.loose for tag in tags)
    has_rows = not tagger.caller.local and tagger.table.rows_of(tagger.caller.subject)
    return RowRequest(own=True, fields=fields) if has_rows and (plain or counted or asks_status) else None
