"""Questions about many rows: counts, sums, averages and lists.

One is taken when every word is understood, or when it is plainly about the table; then the desk asks back.
"""

import re
from dataclasses import dataclass, replace

from citedesk.records.conditions import ConditionReader, UnclearError, is_what_every_row_did
from citedesk.records.frame import ASKS_FOR_A_LIST, Frame
from citedesk.records.grammar import Role
from citedesk.records.query import TableQuery
from citedesk.records.tags import Tag, Tagger, letters
from citedesk.records.vocabulary import Meaning
from citedesk.records.words import stem

_LIMIT_WORDS = ("maximum", "max", "minimum", "min")

# What follows the rows in a question about a rule: "... sit on the committee", "... are needed for a quorum".
_DESCRIBES_A_RULE = re.compile(
    r" (?:[a-z]+(?<!ed)(?: part)? (?:on|in|into) (?:an?|the|each|one) [a-z]"
    r"|(?:are|is) (?:needed|required|included)|make up|constitute|form an?|does it take)"
)


@dataclass(frozen=True)
class AskBack:
    words: str
    choices: tuple[str, ...] = ()  # columns
    reworded: tuple[str, ...] = ()  # the question, as it would read with each choice
    values: tuple[str, ...] = ()  # that hold the words


def read_many(tagger: Tagger, text: str, tags: list[Tag], earlier: TableQuery | None) -> TableQuery | AskBack | None:
    content = _content(tagger, tags)
    roles = letters(content)
    if Role.POLICY in roles or not content:
        return None
    said = {stem(tag.words) for tag in tags if tag.role is Role.FILLER}
    reader = ConditionReader(tagger, content, said)
    try:
        query = Frame(reader, text, *reader.read()).query(earlier)
    except UnclearError as unclear:
        if not _plainly_about_the_table(tagger, text, tags, earlier is not None, bool(unclear.choices)):
            return None
        # The unknown words are the likelier cause, and choosing a column would not make them clear.
        unknown = [tag for tag in content if tag.role is Role.UNKNOWN]
        return _ask_back(tagger, text, UnclearError(unknown) if unknown else unclear)
    if query is None or _reads_as_policy(content, query) or _counts_something_else(tags):
        return None
    # A user who asks which kinds there are may find it in the documents, and would only be refused here.
    only_kinds = query.operation in ("count", "distinct") and not query.conditions and not re.search("[Nn]", roles)
    return None if only_kinds and not tagger.caller.is_staff else query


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
        elif is_what_every_row_did(tagger, tag) and _leads_to_a_value(tags[at + 1 :]):
            continue  # "ordered from Acme"
        elif tag.words == "last" and letters(tags[at + 1 : at + 2]) == Role.NOUN and not tags[at + 1].is_plural:
            content.append(replace(tag, meaning=Meaning(Role.EXTREME, "max")))
        elif tag.words == "their" and not re.search("[NnL]", letters(content)):
            content.append(tag.as_role(Role.THOSE))
        elif tag.words == "rate" and content and _is_flag(tagger, content[-1]):
            content.insert(-1, replace(tag, meaning=Meaning(Role.FUNCTION, "rate")))
        elif tag.words in ("their", "its") or (
            tag.words in ("who", "which") and re.search("[NnKLR]", letters(content))
        ):
            continue
        elif tag.role is not Role.FILLER:
            content.append(tag)
    return content


def _leads_to_a_value(tags: list[Tag]) -> bool:
    return bool(re.match("f+V", letters(tags))) and tags[0].words in ("for", "to", "as", "from")


def _is_flag(tagger: Tagger, tag: Tag) -> bool:
    return tag.role is Role.COLUMN and all(tagger.table.columns[name].kind == "flag" for name in tag.meaning.columns)


def _holds_codes(tagger: Tagger, tag: Tag, code: Tag) -> str | None:
    columns = tag.meaning.columns if tag.role is Role.COLUMN else ()
    fits = len(columns) == 1 and tagger.table.columns[columns[0]].kind == "text" and re.search(r"\d", code.text)
    return columns[0] if fits and columns[0] not in tagger.vocabulary.categories and len(code.text) > 4 else None


def _reads_as_policy(content: list[Tag], query: TableQuery) -> bool:
    """Every word is known, yet "the minimum age for members" and "who is the manager?" ask of the documents."""
    roles = letters(content)
    if any(tag.words in _LIMIT_WORDS for tag in content):
        return any(tag.before in ("for", "a", "an") and tag.role in "NnV" for tag in content) or not (
            # "The maximum balance" is a rule, unless rows are named or the column is typed as the file has it.
            re.search("[NnV]", roles)
            or any(re.search("[a-z][A-Z]|_", tag.text) for tag in content if tag.role is Role.COLUMN)
        )
    if query.operation == "rate":  # "the rush rate for members" may as well be a price
        return not (query.conditions or query.group_by) or any(tag.before == "for" for tag in content)
    if query.own:
        return Role.NOUN not in roles or "Vm" in roles
    return roles == "LV" and content[1].before in ("the", "our")


def _counts_something_else(tags: list[Tag]) -> bool:
    """ "How many hours do members work" counts hours, even where some cell holds that word."""
    found = re.match("f*KV(f)f*[Nn]", letters(tags))
    return bool(found and tags[found.start(1)].words in ("do", "does", "did"))


def _plainly_about_the_table(tagger: Tagger, text: str, tags: list[Tag], continues: bool, ambiguous: bool) -> bool:
    roles = letters(tags)
    content = roles.replace(Role.FILLER, "")
    conditions = len(re.findall("V|O[c]?9|9C", content))
    named = sum(tag.role is Role.COLUMN and not tag.meaning.loose for tag in tags)
    spelt_out = any(
        len(tagger.vocabulary.parts[name]) > 1
        for tag in tags
        if tag.role is Role.COLUMN and not tag.meaning.loose
        for name in tag.meaning.columns
    )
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
        is_a_rule = Role.ID not in roles and _DESCRIBES_A_RULE.match(text, tags[at].end)
        if is_a_rule and Role.UNKNOWN in roles[at:] and not conditions and not _names_a_column_last(tags):
            return False
        if counted[1] == Role.NOUN:
            return tagger.caller.is_staff or bool(conditions or named)
        return understood or as_stored or conditions + named > 1 or (counted[1] == Role.THOSE and continues)
    if Role.COUNT in roles:
        return (understood and bool(rows or conditions) and "KCf" not in roles) or (
            continues and bool(re.match("a?Kf", roles))
        )
    if re.search("[FM]", content) and not any(tag.words in _LIMIT_WORDS for tag in tags):
        measured = re.search("[FM]U?C", content)
        return (
            bool(measured and (rows or as_stored or understood or spelt_out))
            or bool((as_stored or (ambiguous and understood)) and rows)
            or (as_stored and bool(re.match("FU{1,2}V", content)))
        )
    if re.match("Lf*[xVC]*[Nn]", roles.lstrip("f")) or (ASKS_FOR_A_LIST.match(text) and re.match("L?[xVC]*N", content)):
        return bool(conditions or understood or (rows and ASKS_FOR_A_LIST.match(text) and tagger.caller.is_staff))
    return ambiguous and understood and content.startswith(Role.WHICH)


def _names_a_column_last(tags: list[Tag]) -> bool:
    """ "In the northern region" gives a value that the column does not hold."""
    return letters(tags).rstrip(Role.FILLER).endswith(Role.COLUMN)


def _ask_back(tagger: Tagger, text: str, unclear: UnclearError) -> AskBack:
    tags = unclear.tags
    start, end = (tags[0].start, tags[-1].end) if tags else (0, len(text))
    near = tagger.vocabulary.values_with(tags[0].words) if len(tags) == 1 and tags[0].role is Role.UNKNOWN else []
    if len(near) == 1:
        [(column, value)] = near
        return AskBack(text[start:end], (column,), (f"{text[:start]}{value}{text[end:]}",), (value,))
    if near:
        return AskBack(text[start:end], values=tuple(dict.fromkeys(value for _, value in near))[:8])
    kept = f" {text[start:end]}" if tags and tags[0].role is not Role.COLUMN else ""
    choices = tuple(tagger.table.visible(unclear.choices, tagger.caller))
    if tags and tags[0].role in (Role.NUMBER, Role.PERIOD):  # the column goes in front of "in 2020"
        start = max(text.lower().rfind(tags[0].before, 0, start), 0)
        kept = f" {text[start:end]}"
    return AskBack(text[start:end], choices, tuple(f"{text[:start]}{one}{kept}{text[end:]}" for one in choices))
