"""Splits a message into its questions, and says which of them are for the record table."""

import re
from dataclasses import dataclass, replace

from pydantic import ValidationError

from citedesk.lookups import Question
from citedesk.records.grammar import Role
from citedesk.records.many_rows import AskBack, read_many
from citedesk.records.one_row import Earlier, RowRequest, read_rows
from citedesk.records.query import TableQuery
from citedesk.records.tags import Tag, Tagger, letters
from citedesk.records.words import words_of
from citedesk.schemas import Strict

Request = RowRequest | TableQuery | AskBack

_OPENER = (
    r"(?:what|how|when|where|why|which(?! (?:are|is|have|has))|tell me|explain"
    r"|(?:can|could|do|does|is|are|should|will|am) (?:i|we|you|there|the|a|it|my))\b"
)
_BREAK = re.compile(
    rf"(?<=[?!;.])(?<!\bno\.)(?<!\brs\.)\s+|\n+|(?:,?\s+(?:and|also|plus|but)(?:\s+also)?,?|,)\s+(?={_OPENER})",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    rf"\W*(?:(?:and|also|plus),?\s+)*(?:{_OPENER}|who\b|(?:can|do|does|is|are)\b.*\?)", re.IGNORECASE
)


_WISH = re.compile(r"\?|\b(?:also|polic|want|need|know|wonder|explain|tell)", re.IGNORECASE)


class Memory(Strict):
    """What the tool keeps from one turn of a session to the next. It never grants access."""

    ids: list[str] = []
    fields: list[str] = []
    query: TableQuery | None = None  # if the last request was about many rows
    choices: dict[str, str] = {}  # after asking which column was meant: the question for each
    about_rows: bool = False

    def after(self, request: Request) -> "Memory":
        if isinstance(request, RowRequest):
            return Memory(ids=request.ids, fields=request.fields, about_rows=True)
        if isinstance(request, TableQuery):
            return Memory(ids=self.ids, query=request)
        return Memory(ids=self.ids, choices=dict(zip(request.choices, request.reworded, strict=True)))


@dataclass(frozen=True)
class Reading:
    requests: list[Request]
    taken: str
    rest: str
    memory: Memory


def read_message(tagger: Tagger, question: Question) -> Reading:
    memory, continues = _recall(tagger, question), question.continues
    requests: list[Request] = []
    taken, rest = [], []
    for part in _parts(tagger, question.text):
        request = _read(tagger, part, memory, continues)
        if request is None:
            rest.append(part)
            continue
        requests.append(request)
        taken.append(part)
        if isinstance(request, RowRequest) and request.for_documents:
            rest.append(request.for_documents)
        memory, continues = memory.after(request), True
    # A greeting or a remark beside a lookup is not a question for the documents.
    rest = [part for part in rest if requests and re.search("[UCVp]", letters(tagger.tag(part)))]
    if not any(_QUESTION.match(part) or _WISH.search(part) for part in rest):
        rest = []
    return Reading(requests, "\n".join(taken), " ".join(rest), memory)


def _recall(tagger: Tagger, question: Question) -> Memory:
    try:
        memory = Memory.model_validate(question.notes)
    except ValidationError:
        return Memory()
    named = {*memory.fields, *(memory.query.columns if memory.query else ())}
    return memory if named <= tagger.table.columns.keys() else Memory(ids=memory.ids)  # the table has changed


def _parts(tagger: Tagger, text: str) -> list[str]:
    parts = [part.strip() for part in _BREAK.split(text) if part.strip()]
    # A statement beside a total may narrow it ("Only the new ones."), so it stays with it.
    totals = (
        [at for at, part in enumerate(parts) if re.search("[KPFL]", letters(tagger.tag(part)))] if parts[1:] else []
    )
    if totals and not tagger.table.ids.spans(text):
        remarks = [at for at, part in enumerate(parts) if at not in totals and not _QUESTION.match(part)]
        if remarks and _read(tagger, parts[totals[0]], Memory(), False):
            whole = " ".join(parts[at] for at in sorted([totals[0], *remarks]))
            return [whole, *(part for at, part in enumerate(parts) if at != totals[0] and at not in remarks)]
    return [piece for part in parts for piece in _split_off_topic(tagger, part)]


def _split_off_topic(tagger: Tagger, text: str) -> list[str]:
    """ "The status of X and the refund policy" is two questions."""
    tags = tagger.tag(text) if re.search(r"\band\b", text) else []
    roles = letters(tags)
    if found := re.search("I[^a]*(a)f+[Cp]?U[^IrR]*$", roles):
        tag = tags[found.start(1)]
        if not text[tag.end :].lstrip().lower().startswith(("is ", "has ", "was ")):
            return [text[: tag.start].rstrip(", ") + "?", f"What is {text[tag.end :].strip(' ?.')}?"]
    return [text]


def _read(tagger: Tagger, text: str, memory: Memory, continues: bool) -> Request | None:
    if continues and (chosen := _choice(tagger, text, memory)):
        text = chosen
    tags = tagger.tag(text)
    if not tags:
        return None
    earlier = Earlier(RowRequest(memory.ids, fields=memory.fields), continues and memory.about_rows)
    query = memory.query if continues else None
    if _is_about_many(tags):
        return read_many(tagger, text, tags, query) or read_rows(tagger, text, tags, earlier)
    rows = read_rows(tagger, text, tags, earlier)
    if rows and rows.own and tagger.caller.local:  # the person at the machine owns no row
        return replace(rows, own=False, ids=memory.ids)
    return rows or read_many(tagger, text, tags, query)


def _is_about_many(tags: list[Tag]) -> bool:
    plural = any(tag.role is Role.NOUN and tag.is_plural for tag in tags)
    if re.search("mUN", letters(tags)) and any(tag.words == "last" for tag in tags):
        return True
    return plural and bool(re.search("[KPFMLV9D]", letters(tags)))


def _choice(tagger: Tagger, text: str, memory: Memory) -> str | None:
    """The earlier question, if this is only the name of one of the columns that were offered."""
    said = set(words_of(text)) - {"the", "i", "mean", "meant", "by", "please", "one", "use"}
    parts = tagger.vocabulary.parts
    if said == {"yes"} and len(memory.choices) == 1:
        return next(iter(memory.choices.values()))
    fitting = [
        reworded
        for column, reworded in memory.choices.items()
        if said
        and column in parts
        and said <= {*parts[column], *words_of(column), *words_of(tagger.table.columns[column].label)}
    ]
    return fitting[0] if len(fitting) == 1 else None
