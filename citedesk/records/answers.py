"""Runs a query for a caller, logs the read, and puts the result into words."""

from dataclasses import dataclass

from citedesk.errors import ForbiddenError
from citedesk.queries.checking import check
from citedesk.queries.query import Condition, Query, Term, table_in
from citedesk.queries.schema import Value
from citedesk.queries.sql import Result
from citedesk.queries.wording import Wording, spell
from citedesk.records import audit
from citedesk.records.evidence import Cell, RecordCard, RecordEvidence, Total
from citedesk.records.joined import Records
from citedesk.records.layout import Layout
from citedesk.records.own_replies import told
from citedesk.records.requests import Choice, Memory
from citedesk.records.rights import about_the_team, named_rows, refusal, run_for, seen_by
from citedesk.schemas import Caller, Citation
from citedesk.storage.workspace import Workspace
from citedesk.text.writing import listed, plural

MAX_LISTED = 20
MAX_SPOKEN_FIELDS = 12  # of a summary; the card has them all
_MAX_SPOKEN_CELLS = 30
_MAX_CHOICES = 6


@dataclass(frozen=True)
class Answerer:
    workspace: Workspace
    records: Records
    caller: Caller

    def answer(self, query: Query) -> RecordEvidence:
        """Raises QueryError for a query that does not fit the schema."""
        check(self.records, query)
        if any(
            len(one.values) > MAX_LISTED
            for one in named_rows(self.records, query)
            if not self.records.is_naming(one.column)
        ):
            return RecordEvidence(outcome="needs_input", text=f"Please ask about at most {MAX_LISTED} ids at a time.")
        query, not_found = self._with_real_ids(about_the_team(self.records, self.caller, query))
        audit.log(self.workspace, self.caller, "not_found", not_found)
        # One reply for a row that is someone else's and for one that does not exist.
        noun, among = self.records.tables[query.table].nouns[0], "" if self.caller.is_staff else " among your records"
        remarks = [f"The id {typed} is unknown: I found no such {noun}{among}." for typed in not_found]
        try:
            if any(not one.values for one in named_rows(self.records, query)):
                evidence = RecordEvidence(outcome="unknown", text="")
            elif question := self._which_of_several(query):
                evidence = question
            elif query.is_grouped or query.distinct:
                evidence = self._figures(query)
            else:
                evidence = self._rows(query)
        except ForbiddenError as error:
            evidence = RecordEvidence(outcome="refused", text=str(error))
        evidence.text, evidence.not_found = " ".join(filter(None, [evidence.text, *remarks])), not_found
        return evidence

    def _with_real_ids(self, query: Query) -> tuple[Query, list[str]]:
        """However they were typed. Those that the caller may not see are left out like those that do not exist."""
        not_found: list[str] = []
        named = named_rows(self.records, query)

        def mended(condition: Condition) -> Condition:
            table = self.records.tables[table_in(condition.column)] if condition.column else None
            if (
                not table
                or condition.test != "="
                or condition.function
                or condition.against
                or condition.column != f"{table.key}.{table.id}"
            ):
                return condition.model_copy(update={"of": [mended(one) for one in condition.of]})
            rows = {
                str(typed): self.records.find(table.key, str(typed), self.caller, query.whose)
                for typed in condition.values
            }
            if condition in named:
                not_found.extend(typed for typed, row in rows.items() if row is None)
            ids = [
                typed if row is None else table.id_at(row)
                for typed, row in rows.items()
                if row is not None or condition not in named
            ]
            return condition.model_copy(update={"values": list(dict.fromkeys(ids))})

        return query.model_copy(update={"where": [mended(one) for one in query.where]}), not_found

    def _which_of_several(self, query: Query) -> RecordEvidence | None:
        """A name stands for one row. Where several bear it, the asker picks."""
        names = [one for one in named_rows(self.records, query) if self.records.is_naming(one.column)]
        if not names or not query.by_name:
            return None
        table = self.records.tables[table_in(names[0].column)]
        names = [one for one in names if table_in(one.column) == table.key]
        beside = [one for one in query.where if one not in names and table_in(one.column) == table.key == query.table]
        marks = [f"{table.key}.{name}" for name in (*table.naming, table.id) if name]
        look = Query(
            table=table.key, select=[Term(column=name) for name in marks], where=names + beside, whose=query.whose
        )
        found = run_for(self.records, self.caller, look, _MAX_CHOICES)
        if found.total < 2 or not table.id:
            return None
        audit.log(self.workspace, self.caller, "read", [str(row[-1]) for row in found.rows], table.naming)

        def only(conditions: list[Condition], row: list[Value]) -> list[Condition]:
            by_id = Condition(test="=", column=marks[-1], values=row[-1:])
            return [
                by_id if one == names[0] else one.model_copy(update={"of": only(one.of, row)})
                for one in conditions
                if one not in names[1:]
            ]

        choices = [
            Choice(
                text=f"{' '.join(str(part) for part in row[:-1] if part)} ({row[-1]})",
                query=query.model_copy(update={"where": only(query.where, row)}),
            )
            for row in found.rows
        ]
        more = f" These are {len(choices)} of {found.total}; the full name or the id would help." * (
            found.total > len(choices)
        )
        return offer(f"Several {plural(table.nouns[0])} have that name. Which do you mean?{more}", choices)

    def _rows(self, query: Query) -> RecordEvidence:
        records, table = self.records, self.records.tables[query.table]
        layout = Layout(records, seen_by(records, self.caller, query), query)
        is_card, columns, withheld = layout.is_card, layout.columns, layout.withheld
        if withheld and len(withheld) == len(layout.asked):
            raise ForbiddenError(refusal(records, withheld))
        whole = query.model_copy(update={"select": [Term(column=name) for name in columns]})
        found = run_for(records, self.caller, whole, MAX_LISTED)
        if not is_card:
            audit.log(self.workspace, self.caller, "total", [None], self._fields(query))
        if not found.rows and is_card and not query.limit and len(query.where) <= len(named_rows(records, query)):
            whose = "that belongs to you" if query.whose == "mine" else "like that"
            return RecordEvidence(outcome="unknown", text=f"I found no {table.nouns[0]} {whose}.")
        if not found.rows:
            return self._nothing(query)
        cards = self._read(query, columns, found)
        evidence = self._cards(query, cards, columns, found) if is_card else self._list(query, cards, layout, found)
        evidence.text += f" {refusal(records, withheld)}" if withheld else ""
        evidence.record_id = cards[0].id if table.id and (is_card or found.total == 1) else None
        return evidence

    def _read(self, query: Query, columns: list[str], found: Result) -> list[RecordCard]:
        """The read is logged."""
        table, wording = self.records.tables[query.table], Wording(self.records, query)
        fields = [self.records.column(name).name if table_in(name) == table.key else name for name in columns]
        audit.log(self.workspace, self.caller, "read", list(dict.fromkeys(map(table.id_at, found.positions))), fields)
        labels = [wording.label(Term(column=name)) for name in columns]
        return [
            RecordCard(
                id=table.id_at(row),
                line=int(table.lines[row]),
                cells=[
                    Cell(name=name, label=label, value=one)
                    for name, label, one in zip(fields, labels, values, strict=True)
                ],
            )
            for row, values in zip(found.positions, found.rows, strict=True)
        ]

    def _cards(self, query: Query, cards: list[RecordCard], columns: list[str], found: Result) -> RecordEvidence:
        if query.whose == "mine":
            rows, seen = list(zip(cards, found.positions, strict=True)), seen_by(self.records, self.caller, query)
            text = told(self.records.tables[query.table], query, rows, found.total, seen.columns)
        else:
            text = self._cards_in_words(query, cards, columns, found)
        citations = [citation for card in cards for citation in self._cite_row(query, card, columns)]
        return RecordEvidence(outcome="answered", text=text, citations=citations, records=cards)

    def _cards_in_words(self, query: Query, cards: list[RecordCard], columns: list[str], found: Result) -> str:
        table, described = self.records.tables[query.table], [self.records.column(name) for name in columns]
        spoken = len(columns) if query.select else min(MAX_SPOKEN_FIELDS, max(_MAX_SPOKEN_CELLS // len(cards), 2))
        lines = []
        for card in cards:
            cells = list(zip(card.cells, described, strict=True))[:spoken]
            flags = [f"{cell.label}: {spell(cell.value)}" for cell, column in cells if column.kind == "flag"]
            facts = [
                f"the {cell.label} is {spell(cell.value, column.unit)}"
                for cell, column in cells
                if column.kind != "flag"
            ]
            said, subject = "; ".join([listed(facts), *flags] if facts else flags), f"{table.nouns[0]} {card.id}"
            lines.append(f"For {subject}, {said}." if cells else f"The table has {subject}.")
        if len(cards) < found.total:
            lines.append(f"These are the first {len(cards)} of {found.total}.")
        lines += [f"You can ask for {len(columns) - spoken} more fields by name."] * (spoken < len(columns))
        return ("\n" if len(cards) > 1 else " ").join(lines)

    def _list(self, query: Query, cards: list[RecordCard], layout: Layout, found: Result) -> RecordEvidence:
        table, wording, columns = self.records.tables[query.table], Wording(self.records, query), layout.columns
        items, noun = [self._item(card, layout, has_id=bool(table.id)) for card in cards], table.nouns[0]
        if query.limit:
            text = f"{noun.capitalize()} " * bool(len(items) == 1 and not layout.naming and table.id)
        else:
            text = f"There is 1 {noun}: " if found.matched == 1 else f"There are {found.matched} {plural(noun)}: "
        more = f" These are the first {len(cards)} of {found.total}; add a condition to narrow them." * (
            found.total > len(cards)
        )
        total = Total(
            query=query,
            filter=wording.conditions(query.where),
            matched=found.total,
            header=[
                table.columns[table.id].label if table.id else "row",
                *(wording.label(Term(column=name)) for name in columns),
            ],
            rows=[[card.id, *(cell.value for cell in card.cells)] for card in cards],
        )
        by_row = (
            [citation for card in cards for citation in self._cite_row(query, card, columns)]
            if found.total <= 3
            else []
        )
        return RecordEvidence(
            outcome="answered",
            text=f"{text}{'; '.join(items)}.{more}",
            citations=by_row or self._cite_all(query),
            totals=[total],
        )

    def _item(self, card: RecordCard, layout: Layout, has_id: bool) -> str:
        cells = dict(zip(layout.columns, card.cells, strict=True))
        name = " ".join(str(cells[part].value) for part in layout.naming if cells[part].value)
        facts = [card.id] * bool(name and has_id) + [
            f"{cell.label}: {spell(cell.value, self.records.column(one).unit)}"
            for one, cell in cells.items()
            if one not in layout.naming
        ]
        return f"{name or card.id} ({', '.join(facts)})" if facts else name or card.id

    def _figures(self, query: Query) -> RecordEvidence:
        found = run_for(self.records, self.caller, query, MAX_LISTED)
        wording, terms = Wording(self.records, query), query.shown
        audit.log(self.workspace, self.caller, "total", [None], self._fields(query))
        noun = self.records.tables[query.table].nouns[0]
        rows = [
            [_rounded(value) if term.function else value for term, value in zip(terms, row, strict=True)]
            for row in found.rows
        ]
        total = Total(query=query, filter=wording.conditions(query.where), matched=found.matched)
        scope = f"{found.matched} {noun if found.matched == 1 else plural(noun)}"
        if not rows or (not found.matched and any(term.function != "count" for term in terms)):
            return self._nothing(query)
        if query.group_by or query.distinct:
            total = total.model_copy(update={"header": [wording.label(term) for term in terms], "rows": rows})
            text = self._groups(query, rows, found.total, scope)
        else:
            total = total.model_copy(update={"value": rows[0][0]})
            figures = [
                f"the {wording.label(term)} is {spell(value, wording.unit(term))}"
                for term, value in zip(terms, rows[0], strict=True)
            ]
            text = f"T{listed(figures)[1:]}, over {scope}."
            if terms == [Term(column=query.table, function="count")]:
                text = f"There {'is' if found.matched == 1 else 'are'} {scope}."
        if 0 < found.without_value < found.matched:
            text += f" Left out for having no value: {found.without_value}."
        return RecordEvidence(outcome="answered", text=text, citations=self._cite_all(query), totals=[total])

    def _groups(self, query: Query, rows: list[list[Value]], total: int, scope: str) -> str:
        wording = Wording(self.records, query)
        items = "; ".join(self._group(wording, query.shown, row) for row in rows)
        more = f" These are the first {len(rows)} of {total}." * (total > len(rows))
        counted = f"There {'is' if total == 1 else 'are'} {total}: " * bool(query.having or query.distinct)
        return f"{counted}{items}.{more}" + f" In all: {scope}." * bool(query.where and not (query.limit or counted))

    def _nothing(self, query: Query) -> RecordEvidence:
        return RecordEvidence(outcome="unknown", text=f"I found nothing for: {Wording(self.records, query).reading()}.")

    def _group(self, wording: Wording, terms: list[Term], row: list[Value]) -> str:
        cells = list(zip(terms, row, strict=True))
        head = [pair for pair in cells if not pair[0].function and self.records.is_naming(pair[0].column)] or cells[:1]
        facts = [
            f"{wording.label(term)}: {spell(value, wording.unit(term))}"
            for term, value in cells
            if (term, value) not in head
        ]
        return " ".join(spell(value) for _, value in head) + (f" ({', '.join(facts)})" if facts else "")

    def _fields(self, query: Query) -> list[str]:
        return [name.removeprefix(f"{query.table}.") for name in query.names if name in self.records.columns]

    def _cite_row(self, query: Query, card: RecordCard, columns: list[str]) -> list[Citation]:
        """A quote holds only cells that the caller was shown, and none that was computed."""
        table = self.records.tables[query.table]
        quotes: dict[str, list[str]] = {table.key: [f"{table.id}: {card.id}"] * bool(table.id)}
        for name, cell in zip(columns, card.cells, strict=True):
            if not (column := self.records.column(name)).computed:
                quotes.setdefault(table_in(name), []).append(f"{column.name}: {spell(cell.value)}")
        places = {
            key: f"row {card.line}" if key == table.key else f"linked from row {card.line} of {table.name}"
            for key in quotes
        }
        return [
            Citation(source=self.records.tables[key].name, locator=places[key], quote="; ".join(cells))
            for key, cells in quotes.items()
            if cells
        ]

    def _cite_all(self, query: Query) -> list[Citation]:
        """No one row holds a total, so the quote is the header of the columns that went into it."""
        rows = "your rows" if query.whose == "mine" else "all rows"
        condition = Wording(self.records, query).conditions(query.where)
        citations = []
        for key in dict.fromkeys(map(table_in, query.names)):
            table = self.records.tables[key]
            used = [
                column.name
                for name in query.names
                if table_in(name) == key != name and not (column := self.records.column(name)).computed
            ]
            quote = ", ".join(used) or table.id or next(iter(table.visible(table.columns, self.caller)), key)
            citations.append(
                Citation(source=table.name, locator=f"{rows} where {condition}" if condition else rows, quote=quote)
            )
        return citations


def offer(question: str, choices: list[Choice]) -> RecordEvidence:
    lines = [f"{place}. {choice.text}" for place, choice in enumerate(choices, 1)]
    return RecordEvidence(
        outcome="needs_input",
        text="\n".join([question, *lines]),
        options=[choice.text for choice in choices],
        notes=Memory(choices=choices).model_dump(mode="json", exclude_defaults=True),
    )


def _rounded(figure: Value) -> Value:
    if not isinstance(figure, float):
        return figure
    rounded = round(figure, 2) if abs(figure) >= 1 else float(f"{figure:.4g}")
    return int(rounded) if rounded == int(rounded) else rounded
