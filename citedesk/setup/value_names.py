"""What documents call the values of a table of staff, which an export often holds as codes."""

import re
from collections.abc import Sequence

from citedesk.personal.branches.facts import PATTERN
from citedesk.scoping.traits import country_code
from citedesk.setup.labels import spelt_out
from citedesk.tables.names import name_words
from citedesk.text.words import topics

Names = dict[str, list[str]]  # by value

_MOST_WORDS = 5  # of what a code stands for, with what follows it before the brackets


def as_documents_spell(values: Sequence[str], documents: str) -> Names:
    """For each code that stands in brackets after its name, as in "the Dayton, Ohio plant (DAY)"."""
    codes = (value for value in values if _is_a_code(value) and not country_code(value))
    return {code: [name] for code in codes if (name := _abbreviated(code, _words_before(code, documents)))}


def contract_names(values: Sequence[str], known: Names, documents: str) -> Names:
    """A contract such as "Ongoing PT" also goes by each of its halves: "ongoing" and "part-time"."""
    codes = [word for value in values if value not in known for word in re.findall(r"\w+", value) if _is_a_code(word)]
    said = spelt_out("kinds of employment contract", dict.fromkeys(codes, ""), "contracts")
    meanings = {code: _without_its_noun(code, said[code.lower()]) for code in codes if code.lower() in said}
    for code in codes:  # "Fixed-term staff (FTC)", "Relief (PRN)"
        before = _words_before(code, documents)
        alike = [word for word in before if word.upper().startswith(code[0]) and topics(word)]
        if word := next(reversed(alike), "" if code in meanings else "".join(before[-1:])):
            meanings[code] = word
    found = {}
    for value in values:
        name = known[value][0] if value in known else re.sub(r"\w+", lambda word: meanings.get(word[0], word[0]), value)
        names = [name]
        for week in PATTERN.mentions(name):
            names += [(name[: week.start] + name[week.end :]).strip(" -–,/()"), *week.values]
        if others := [one for one in dict.fromkeys(map(str.lower, names)) if one and one != value.lower()]:
            found[value] = others
    return found


def _is_a_code(word: str) -> bool:
    return word.isupper() and word.isalpha() and word.isascii()


def _words_before(code: str, documents: str) -> list[str]:
    found = re.search(rf"(?:[^\s.:;()]+ ){{1,{_MOST_WORDS}}}(?=\({code}\))", documents)
    return found[0].replace(",", "").split() if found else []


def _abbreviated(code: str, words: Sequence[str]) -> str:
    """The fewest words that begin with the code's first letter, and hold its others in order."""
    runs = (" ".join(words[at : at + count]) for count in range(1, len(words) + 1) for at in range(len(words)))
    return next((run for run in runs if re.match(".*".join(code), run, re.IGNORECASE)), "")


def _without_its_noun(code: str, meaning: str) -> str:
    """ZH is "zero-hours", whether a colleague, a worker or a contract follows."""
    rest = meaning.rpartition(" ")[0]
    initials = "".join(word[0] for word in name_words(rest))
    stands_for_the_rest = rest.startswith(code.lower()) or (len(initials) > 1 and code.lower().startswith(initials))
    return rest if stands_for_the_rest else meaning
