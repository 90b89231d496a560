"""Questions about many rows: counts, sums, averages and lists.

One is taken when every word is understood, or when it is plainly about the table; then the desk asks back.
"""

import re
from dataclasses import dataclass, replace
from typing import cast

from citedesk.records.conditions import ConditionReader, UnclearError
from citedesk.records.grammar import Role
from citedesk.records.query import Condition, Operation, TableQuery
from citedesk.records.tags import Tag, Tagger, letters
from citedesk.records.vocabulary import Meaning
from citedesk.records.words import stem

_ASKS_FOR_A_LIST = re.compile(
    r"\W*(?:(?:please|can you|could you)\s+)*(?:list|show|give|find|display|name|any)\b", re.I
)
_ASKS_IF_ANY = re.compile(r"\W*(?:(?:are|is) there|do we have|(?:are|is|does|do) any)", re.I)
_LIMIT_WORDS = ("maximum", "max", "minimum", "min")
_TIME_WORDS = ("latest", "most recent", "newest", "earliest")


@dataclass(frozen=True)
class AskBack:
    words: str
    choices: tuple[str, ...] = ()  # columns
    reworded: tuple[str, ...] = ()  # the question, as it would read with each choice


def read_many(tagger: Tagger, text: str, tags: list[Tag], earlier: TableQuery | None) -> TableQuery | AskBack | None:
    content = _content(tagger, tags)
    roles = letters(content)
    if Role.POLICY in roles or not content:
        return None
    said = {stem(tag.words) for tag in tags if tag.role is Role.FILLER}
    reader = ConditionReader(tagger, content, said)
    try:
        query = _Frame(reader, text, *reader.read()).query(earlier)
    except UnclearError as unclear:
        if not _plainly_about_the_table(tagger, text, tags, earlier is not None, bool(unclear.choices)):
            return None
        # The unknown words are the likelier cause, and choosing a column would not make them clear.
        unknown = [tag for tag in content if tag.role is Role.UNKNOWN]
        return _ask_back(tagger, text, UnclearError(unknown) if unknown else unclear)
    return None if query is None or _reads_as_policy(content, query) else query


def _content(tagger: Tagger, tags: list[Tag]) -> list[Tag]:
    """Leaves out the words that add nothing, and reads a code after a column's name as its value."""
    vocabulary, columns = tagger.vocabulary, tagger.table.columns
    named = [name for tag in tags for name in tag.meaning.columns if tag.role is Role.COLUMN]
    parts = {part for name in named for part in vocabulary.parts[name]}
    signs = {part for part in parts | {columns[name].unit for name in named} if (part,) in vocabulary.grammar}
    currencies = {one.sense for sign in signs if (one := vocabulary.grammar[sign,]).role is Role.CURRENCY}
    content: list[Tag] = []
    for at, tag in enumerate(tags):
        in_its_name = tag.before in ("a", "an", "per") and {f"{tag.words}ly", f"{tag.words[:-1]}ily"} & parts
        if in_its_name:  # "monthly rent over 900 per month"
            content = content[:-1] if tag.before == "per" else content
        elif tag.role is Role.CURRENCY:
            content += [tag.as_role(Role.UNKNOWN)] if currencies - {tag.meaning.sense} else []
        elif tag.role is Role.SOFT:
            content += [] if re.search("[CV9]", letters(tags[at:])) else [tag.as_role(Role.UNKNOWN)]
        elif tag.words in ("%", "percent") and letters(content).endswith(Role.NUMBER):
            content += [] if "percent" in parts or any(columns[n].unit == "%" for n in named) else [tag]
        elif tag.words == "to" and letters(content[-1:] + tags[at + 1 : at + 2]) in ("99", "DD"):
            content.insert(-1, tag.as_role(Role.BETWEEN))
        elif tag.role is Role.UNKNOWN and content and (column := _holds_codes(tagger, content[-1], tag)):
            content.append(replace(tag, meaning=Meaning(Role.VALUE, columns=(column,), values={column: (tag.text,)})))
        elif tag.words in ("their", "its") or (
            tag.words in ("who", "which") and re.search("[NnKLR]", letters(content))
        ):
            continue
        elif tag.role is not Role.FILLER:
            content.append(tag)
    return content


def _holds_codes(tagger: Tagger, tag: Tag, code: Tag) -> str | None:
    columns = tag.meaning.columns if tag.role is Role.COLUMN else ()
    fits = len(columns) == 1 and tagger.table.columns[columns[0]].kind == "text" and re.search(r"\d", code.text)
    return columns[0] if fits and columns[0] not in tagger.vocabulary.categories and len(code.text) > 4 else None


@dataclass
class _Frame:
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
        if those and not earlier and not nouns and not self.conditions:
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
        return query.model_copy(update={"conditions": conditions, "own": is_own})

    def _asked(self, nouns: list[Tag]) -> TableQuery | None:
        choose, table = self.reader.choose, self.reader.tagger.table
        if re.search("M9?C?GC", letters(self.tags)) and not self._measures(letters(self.tags).index("M")):
            self._take("G")  # "top 5 by price"
        group = next((choose(tag) for tag in self._take("GC")[1:]), None)
        ranked_group = self._take("^LC(?=.*M)")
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
            people = any(noun.meaning.sense == "person" for noun in nouns) and table.owner != table.id
            column = table.owner if people and table.owner in table.columns else None
            if named and not (column := choose(self._take("C")[0], "text") if self._is_counted(named[0]) else None):
                raise UnclearError(named)
            return TableQuery.model_validate({"operation": "distinct" if column else "count", "column": column, **top})
        if operation:
            column = choose(self._take("C")[0], "number") if named else None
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
        asked = which or _ASKS_FOR_A_LIST.match(self.text) or _ASKS_IF_ANY.match(self.text)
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


def _reads_as_policy(content: list[Tag], query: TableQuery) -> bool:
    """Every word is known, yet "the minimum age for members" and "who is the manager?" ask of the documents."""
    roles = letters(content)
    if any(tag.words in _LIMIT_WORDS for tag in content):
        return any(tag.before in ("for", "a", "an") and tag.role in "NnV" for tag in content) or not (
            re.search("[NnV]", roles) or any(tag.role is Role.COLUMN and not tag.meaning.loose for tag in content)
        )
    if query.own:
        return Role.NOUN not in roles
    return roles == "LV" and content[1].before in ("the", "our")


def _plainly_about_the_table(tagger: Tagger, text: str, tags: list[Tag], continues: bool, ambiguous: bool) -> bool:
    roles = letters(tags)
    content = roles.replace(Role.FILLER, "")
    conditions = len(re.findall("V|O[c]?9|9C", content))
    named = sum(tag.role is Role.COLUMN and not tag.meaning.loose for tag in tags)
    as_stored = any(tag.text in values for tag in tags for values in tag.meaning.values.values())
    rows = any(tag.role is Role.NOUN and tag.is_plural for tag in tags)
    understood = Role.UNKNOWN not in roles
    if Role.MINE in roles or (Role.ID in roles and not rows):
        return False
    if counted := re.search(r"[KP]f*(?:[xVC9O]|U(?=U?[xVC]*N)){0,5}([NnVR])", roles):
        at = counted.start(1)
        # In "how many visits does the plan cover" the rows are the object, and the subject is something else.
        then = [tag.words for tag in tags[at + 1 : at + 2]]
        if (
            then in (["do"], ["does"], ["did"])
            and re.match("f+U", roles[at + 1 :])
            and tags[at + 2].words not in ("we", "you")
        ):
            return False
        if counted[1] == Role.NOUN:
            return tagger.caller.is_staff or bool(conditions or named)
        return understood or as_stored or conditions + named > 1 or (counted[1] == Role.THOSE and continues)
    if Role.COUNT in roles:
        return (understood and bool(rows or conditions)) or (continues and bool(re.match("a?Kf", roles)))
    if re.search("[FM]", content) and not any(tag.words in _LIMIT_WORDS for tag in tags):
        measured = re.search("[FM]U?C", content)
        return (
            bool(measured and (rows or as_stored or understood or named))
            or bool(as_stored and rows)
            or (as_stored and bool(re.match("FU{1,2}V", content)))
        )
    if re.match("Lf*[xVC]*[Nn]", roles.lstrip("f")) or (
        _ASKS_FOR_A_LIST.match(text) and re.match("L?[xVC]*N", content)
    ):
        return bool(conditions or understood or (rows and _ASKS_FOR_A_LIST.match(text) and tagger.caller.is_staff))
    return ambiguous and understood and content.startswith(Role.WHICH)


def _ask_back(tagger: Tagger, text: str, unclear: UnclearError) -> AskBack:
    tags = unclear.tags
    start, end = (tags[0].start, tags[-1].end) if tags else (0, len(text))
    kept = f" {text[start:end]}" if tags and tags[0].role is not Role.COLUMN else ""
    choices = tuple(tagger.table.visible(unclear.choices, tagger.caller))
    if tags and tags[0].role in (Role.NUMBER, Role.PERIOD):  # the column goes in front of "in 2020"
        start = max(text.lower().rfind(tags[0].before, 0, start), 0)
        kept = f" {text[start:end]}"
    return AskBack(text[start:end], choices, tuple(f"{text[:start]}{one}{kept}{text[end:]}" for one in choices))
