"""What a question asks of its rows, once the conditions are read: a count, a figure, a ranking or a list."""

import re
from dataclasses import dataclass, replace
from typing import cast

from citedesk.records.conditions import ConditionReader, UnclearError
from citedesk.records.grammar import Role
from citedesk.records.query import Condition, Operation, TableQuery
from citedesk.records.tags import Tag, letters
from citedesk.records.vocabulary import Meaning

ASKS_FOR_A_LIST = re.compile(r"\W*(?:(?:please|can you|could you)\s+)*(?:list|show|give|find|display|name|any)\b", re.I)
_ASKS_IF_ANY = re.compile(r"\W*(?:(?:are|is) there|do we have|(?:are|is|does|do) any)", re.I)
_TIME_WORDS = ("latest", "most recent", "newest", "earliest", "last")


@dataclass
class Frame:
    """What is asked of the rows, read from the tags that the conditions left."""

    reader: ConditionReader
    text: str
    conditions: list[Condition]
    tags: list[Tag]

    def query(self, earlier: TableQuery | None) -> TableQuery | None:
        if stray := [tag for tag in self.tags if tag.role in "UIVDOtbxoyer"]:
            raise UnclearError(stray)
        nouns, those, own = self._take("[Nn]", every=True), self._take("R", every=True), self._take("m", every=True)
        self._take("a", every=True)
        if those and not earlier and not nouns and (not self.conditions or those[0].words == "their"):
            return None
        if those and not earlier and those[0].words in ("those", "these", "them"):
            raise UnclearError(those)
        query = self._asked(nouns)
        if self.tags and query:
            raise UnclearError(self.tags)
        follows = re.match(r"\W*(?:and|what about|how about|now|only|just|in|for)\b", self.text, re.IGNORECASE)
        if earlier and not query and not self.tags and self.conditions and follows:
            query, those = earlier, self.reader.tags
        if not query:
            return None
        conditions = self.conditions
        if earlier and (those or not (nouns or conditions or query.column or query.group_by)):
            replaced = {condition.column for condition in conditions} if query is earlier else set()
            conditions = [old for old in earlier.conditions if old.column not in replaced] + conditions
        elif not (
            query.column or query.group_by or conditions or any(noun.meaning.sense != "person" for noun in nouns)
        ):
            return None
        if query.operation == "share" and len(conditions) != 1:
            raise UnclearError(self.reader.tags)  # which of them make the whole, and which the part?
        is_own = bool(own) or bool(earlier and those and earlier.own)
        each_of = self.reader.each_of if query.operation not in ("list", "share", "sum") else None
        return query.model_copy(update={"conditions": conditions, "own": is_own, "group_by": query.group_by or each_of})

    def _asked(self, nouns: list[Tag]) -> TableQuery | None:
        choose, table = self.reader.choose, self.reader.tagger.table
        if re.search("M9?C?GC", letters(self.tags)) and not self._measures(letters(self.tags).index("M")):
            self._take("G")  # "top 5 by price"
        group = next((choose(tag) for tag in self._take("GC")[1:]), None)
        ranked_group = self._take("^LC(?=.*M)") if self._ranks_groups(nouns) else []
        if ranked_group:
            group = choose(ranked_group[1])
        extreme = self._take("9?M9?")
        limit = next((int(tag.number) for tag in extreme if tag.number and 1 <= tag.number < 10**6), None)
        if len(extreme) > 1 and not limit:
            raise UnclearError(extreme)
        rank = next((tag for tag in extreme if tag.role is Role.EXTREME), None)
        ascending = bool(rank and rank.meaning.sense == "min")
        counts, shares, which = self._take("K", every=True), self._take("P"), self._take("L")
        functions = self._take("F", every=True)
        named = [tag for tag in self.tags if tag.role is Role.COLUMN]
        if not functions and not counts and not which and not rank and named and named[0].words.startswith("total "):
            functions = [replace(named[0], meaning=Meaning(Role.FUNCTION, "sum"))]
        senses = {tag.meaning.sense for tag in functions}
        if len(senses) > 1 and not (senses == {"sum", "avg"} and functions[1].start == functions[0].end + 1):
            raise UnclearError(functions)
        operation = cast(Operation, functions[0].meaning.sense) if functions else None
        counted = bool(counts or (operation == "sum" and nouns and not named))
        if rank and (bool(group) != bool(ranked_group) or (not group and (operation or counted))):
            if not (group and named and not limit and not operation and not counted):
                raise UnclearError(extreme)
            operation = "min" if ascending else "max"
        top = {"group_by": group, "ascending": ascending, "limit": limit or (1 if ranked_group else None)}

        if shares:
            if group or rank or functions:
                raise UnclearError(shares)
            return TableQuery(operation="share")
        if counted or (group and not named and not operation):
            if operation not in (None, "sum"):
                raise UnclearError(functions)
            people = any(noun.meaning.sense == "person" for noun in nouns) and table.owners_repeat
            column = table.owner if people and table.owner in table.columns else None
            if named and not (column := choose(self._take("C")[0], "text") if self._is_counted(named[0]) else None):
                raise UnclearError(named)
            return TableQuery.model_validate({"operation": "distinct" if column else "count", "column": column, **top})
        if operation:
            column = choose(self._take("C")[0], "flag" if operation == "rate" else "number") if named else None
            if not column:
                raise UnclearError(named or functions)
            return TableQuery.model_validate({"operation": operation, "column": column, **top})
        if rank:
            if group:
                raise UnclearError(named)  # the highest total, or the highest average?
            column, ascending = self._ranked_by(rank, named, ascending)
            return TableQuery(operation="list", column=column, ascending=ascending, limit=limit, fields=self._fields())
        return self._list(nouns, which, named)

    def _list(self, nouns: list[Tag], which: list[Tag], named: list[Tag]) -> TableQuery | None:
        first = self.reader.tags[0]
        plural = any(noun.is_plural or noun.role is Role.SOMEONE for noun in nouns)
        # With a column in it, "fees for cancelled orders" asks for a rule and not for rows.
        plural = plural and not named
        asked = which or ASKS_FOR_A_LIST.match(self.text) or (plural and _ASKS_IF_ANY.match(self.text))
        if len(named) == 1 and named[0].is_plural and not nouns and which and which[0].words != "who":
            if group := self.reader.choose(self._take("C")[0], "text"):
                return TableQuery(operation="count", group_by=group)
            raise UnclearError(named)
        vocabulary, columns = self.reader.tagger.vocabulary, self.reader.tagger.table.columns
        names_someone = any(
            columns[one.column].kind == "text" and one.column not in vocabulary.categories for one in self.conditions
        )
        mine = Role.MINE in letters(self.reader.tags)
        bare = (
            plural
            and self.conditions
            and (first.role in "Nm" or self.text[: first.start].lower().strip() in ("", "what"))
        )
        if not (which or (asked and nouns) or (names_someone and (named or nouns)) or bare or (mine and plural)):
            return None
        # "who has a manager" names a column and no value: a condition, not something to show.
        if hanging := [tag for tag in named if tag.before in ("have", "has", "a", "an", "are", "is", "who")]:
            raise UnclearError(hanging)
        return TableQuery(operation="list", fields=self._fields())

    def _ranked_by(self, rank: Tag, named: list[Tag], ascending: bool) -> tuple[str, bool]:
        table, vocabulary = self.reader.tagger.table, self.reader.tagger.vocabulary
        dates = [name for name, column in table.columns.items() if column.kind == "date"]
        if rank.words in ("oldest", "youngest") and vocabulary.age and not named:
            return vocabulary.age, ascending
        if rank.words in (*_TIME_WORDS, "oldest", "youngest"):
            if not dates or rank.words == "youngest" or (len(dates) > 1 and vocabulary.parts[dates[0]] != ["start"]):
                raise UnclearError([rank])
            return dates[0], ascending or rank.words == "oldest"
        measure = next((tag for tag in named if tag.start > rank.start), named[-1] if named else None)
        if not measure or not (column := self.reader.choose(measure, "number", "date")):
            raise UnclearError([rank, *named])
        self.tags.remove(measure)
        return column, ascending

    def _ranks_groups(self, nouns: list[Tag]) -> bool:
        """ "Which shop has the most repairs" does. "Who earns the most" and "which fee is highest" rank rows."""
        if not re.match("LC.*M", letters(self.tags)):
            return False
        columns = self.reader.tagger.table.columns
        is_an_amount = all(columns[name].kind == "number" for name in self.tags[1].meaning.columns)
        names_more = letters(self.tags).count(Role.COLUMN) > 1 or any(noun.start > self.tags[1].start for noun in nouns)
        return not is_an_amount or (self.tags[0].words != "who" and names_more)

    def _measures(self, at: int) -> bool:
        return bool(re.match("M9?C", letters(self.tags[at:])))

    def _is_counted(self, tag: Tag) -> bool:
        before = self.reader.tags[: self.reader.tags.index(tag)]
        return not re.search("K.*[Nn]", letters(before))

    def _fields(self) -> list[str]:
        return [column for tag in self._take("C", every=True) for column in tag.meaning.columns]

    def _take(self, pattern: str, every: bool = False) -> list[Tag]:
        matches = list(re.finditer(pattern, letters(self.tags)))[: None if every else 1]
        taken = [tag for match in matches for tag in self.tags[match.start() : match.end()]]
        self.tags = [tag for tag in self.tags if tag not in taken]
        return taken
