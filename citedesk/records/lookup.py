"""The record tables as a tool of the Lookup agent."""

from collections.abc import Sequence
from datetime import date
from itertools import chain
from threading import Lock

from pydantic import ValidationError

from citedesk import clock
from citedesk.lookups import Kind, Question, picked
from citedesk.queries.checking import QueryError
from citedesk.queries.query import Query, table_in
from citedesk.queries.wording import Wording
from citedesk.records.answers import Answerer, offer
from citedesk.records.companions import export_day
from citedesk.records.evidence import RecordEvidence
from citedesk.records.joined import Records
from citedesk.records.reading import RecordReader
from citedesk.records.requests import Choice, Memory, RecordRequest
from citedesk.records.rights import NEEDS_STAFF, seen_by
from citedesk.records.store import record_store
from citedesk.schemas import Caller
from citedesk.storage.workspace import Workspace
from citedesk.text.writing import listed, spoken_day

_BEST_FIRST = ("answered", "needs_input", "refused", "unknown")
_MOST_TOLD_COLUMNS = 80


class RecordLookup:
    description = "Looks up rows of the record tables by id or name, and works out counts, figures, rankings and lists."
    kind: Kind = "table"

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.name, self._workspace = name, workspace
        self._store, self._lock = record_store(workspace), Lock()
        self._latest = RecordReader(self._store.current())  # a table that was never good stops the start

    def at_once(self, question: Question) -> RecordRequest | None:
        choices = _offered(question)
        if (place := picked(question.text, [one.text for one in choices])) is not None:
            return RecordRequest(queries=[choices[place].query], is_free=True)
        return self.reader().by_id(question.text)

    def offers(self, caller: Caller) -> dict[Kind, str]:
        reader = self.reader()
        tables = seen_by(reader.records, caller).tables or reader.records.tables
        most = max(_MOST_TOLD_COLUMNS // len(tables), 4)
        labels = {key: [column.label for column in table.columns.values()][:most] for key, table in tables.items()}
        held = "; ".join(f"{key} (each {table.nouns[0]} has {', '.join(labels[key])})" for key, table in tables.items())
        own = ", ".join(list(reader.own_options(caller))[:_MOST_TOLD_COLUMNS])
        return {"own record": own, "table": held} if own else {"table": held}

    def read(self, kind: Kind, question: Question) -> RecordRequest | None:
        reader = self.reader()
        if kind == "own record" and not reader.names_another(question.text, question.caller):
            return reader.own(question.text, question.caller)
        return reader.by_id(question.text) or reader.free(question.text, question.caller)

    def answer(self, request: RecordRequest, question: Question) -> RecordEvidence:
        answerer = Answerer(self._workspace, self._store.current(), question.caller)
        if request.not_set_up:
            return RecordEvidence(outcome="unknown", text=request.not_set_up)
        try:
            if request.offered:
                return _offering(answerer, request)
            parts = [_answer(answerer, query, request) for query in request.queries]
        except QueryError:  # the table has changed, or no row says whose it is
            parts = []
        return _together(parts, answerer.records, request) if parts else _asking_back(answerer)

    def reader(self) -> RecordReader:
        records = self._store.current()
        with self._lock:
            if self._latest.records is not records:
                self._latest = RecordReader(records)
            return self._latest


def _offered(question: Question) -> list[Choice]:
    try:
        return Memory(choices=question.notes.get("choices", []) if question.continues else []).choices
    except ValidationError:  # written by another version
        return []


def _answer(answerer: Answerer, query: Query, request: RecordRequest) -> RecordEvidence:
    evidence = answerer.answer(query)
    is_own_list = query.whose == "mine" and not query.is_grouped
    if is_own_list and query.where and evidence.outcome == "unknown" and not evidence.not_found:
        everything = answerer.answer(Query(table=query.table, whose="mine"))
        if everything.outcome == "answered":
            return everything.model_copy(update={"text": f"None fits that. {everything.text}", "certainty": "likely"})
    if request.is_free and evidence.outcome == "answered" and not evidence.records:
        evidence.text += f"\nRead as: {Wording(answerer.records, query).reading()}."
    return evidence


def _together(parts: Sequence[RecordEvidence], records: Records, request: RecordRequest) -> RecordEvidence:
    outcome = min((part.outcome for part in parts), key=_BEST_FIRST.index)
    text = "\n".join(dict.fromkeys(part.text for part in parts))
    used = {table_in(name) for name in chain.from_iterable(query.names for query in request.queries)}
    if outcome in ("answered", "unknown"):
        text += (
            "\n" if "\n" in text else " "
        ) + f"That is as of {spoken_day(min(_day_of(records, key) for key in used))}."
    is_likely = request.is_doubtful or any(part.certainty == "likely" for part in parts)
    return RecordEvidence(
        outcome=outcome,
        text=text,
        citations=list(dict.fromkeys(citation for part in parts for citation in part.citations)),
        certainty="likely" if is_likely else "sure",
        record_id=next((part.record_id for part in parts if part.record_id), None),
        records=list(chain.from_iterable(part.records for part in parts)),
        totals=list(chain.from_iterable(part.totals for part in parts)),
        not_found=list(chain.from_iterable(part.not_found for part in parts)),
        options=parts[-1].options,
        updated_at=min(records.updated_at[key] for key in used),
        notes=parts[-1].notes,
    )


def _day_of(records: Records, key: str) -> date:
    return export_day(records.tables[key]) or clock.date_of(records.updated_at[key])


def _may_ask_of_all(answerer: Answerer) -> bool:
    return answerer.caller.is_staff or any(map(answerer.records.is_public, answerer.records.tables))


def _offering(answerer: Answerer, request: RecordRequest) -> RecordEvidence:
    if request.offered[0].whose == "anyone" and not _may_ask_of_all(answerer):
        return RecordEvidence(outcome="refused", text=NEEDS_STAFF)
    readings = [Wording(answerer.records, query).reading() for query in request.offered]
    choices = [
        Choice(text=text[0].upper() + text[1:], query=query)
        for text, query in zip(readings, request.offered, strict=True)
    ]
    if not request.unused and len(choices) == 1:
        noun = answerer.records.tables[request.offered[0].table].nouns[0]
        return offer(f"Which {noun} do you mean? Ask again with its id or name. If you mean this, reply 1:", choices)
    if not request.unused:
        return offer("I can read that in more than one way. Which do you mean?", choices)
    words = listed((f"“{one[:60]}”" for one in request.unused[:3]), "or")
    return offer(f"I could not use {words}, so I have not worked anything out. If you mean this, reply 1:", choices)


def _asking_back(answerer: Answerer) -> RecordEvidence:
    if not _may_ask_of_all(answerer):
        return RecordEvidence(outcome="refused", text=NEEDS_STAFF)
    main, *others = seen_by(answerer.records, answerer.caller).tables.values()
    columns = ", ".join(column.label for column in main.columns.values())
    shortened = columns if len(columns) <= 350 else f"{columns[:350].rpartition(',')[0]} and more"
    return RecordEvidence(
        outcome="unknown",
        text=f"I cannot work that out from the table. Its columns are: {shortened}."
        + (f" There are also the tables {listed(table.key for table in others)}." if others else ""),
    )
