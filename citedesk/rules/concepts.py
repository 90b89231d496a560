"""Whether a coded or named thing is one that a policy names. It needs no model."""

import re
from dataclasses import dataclass

from citedesk.rules.policy import Fact, Scalar
from citedesk.text.words import words

# These narrow a thing down and leave it what it is. Any other word may make it another thing.
_QUALIFIERS = frozenset(
    "mild moderate severe chronic stable controlled uncontrolled well poorly primary essential benign".split()  # noqa: SIM905
)
_GRADE = r"(?:type|stage|grade|class) (?:\d|i+)\b"
_FILLERS = frozenset({"of", "the", "and", "with", "to", "in", "due", "history", "disease", "disorder", "syndrome"})
_DOSE = re.compile(r" \d.*")
_CATEGORY = re.compile(r"([A-Z]\d[\dA-Z])\.")  # of ICD-10
_STEM_LETTERS = 6


@dataclass(frozen=True)
class Concept:
    codes: tuple[tuple[str, str], ...]  # system and code
    names: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.names[0] if self.names else self.codes[0][1] if self.codes else "unnamed"

    def has_code(self, wanted: list[str]) -> bool:
        """A policy writes `4548-4`, `http://loinc.org|4548-4`, or `E11*` for every code that starts so."""
        return any(
            written == each or (each.endswith("*") and written.startswith(each[:-1]))
            for system, code in self.codes
            for written in (code, f"{system}|{code}")
            for each in wanted
        )


def is_fact(concept: Concept, fact: Fact) -> bool:
    tests = [spelling(test) for test in fact.options.tests]
    is_a_test = any(set(test) <= set(spelling(name)) for test in tests for name in concept.names)
    if is_a_test or concept.has_code(fact.options.codes):
        return True
    # LOINC's long names go on to the specimen and method: "Glucose [Mass/volume] in Blood".
    names = [re.split(r"/| in (?=blood|serum|plasma)| by ", _bare(name))[0] for name in concept.names]
    return any(_abbreviates(_tokens(wanted), _tokens(name)) for wanted in fact.names for name in names if _tokens(name))


def is_term(concept: Concept, fact: Fact, term: Scalar) -> bool:
    if concept.has_code(fact.vocabulary(term).codes):
        return True
    names = [_DOSE.sub("", name) if fact.resource == "Medication" else name for name in concept.names]
    named = [spelling(_bare(name)) for name in names if "?" not in name and "[" not in name]
    known = [spelling(each) for each in (str(term), *fact.vocabulary(term).synonyms)]
    return any(name and (name in known or _core(name) in known) for name in named)


def is_of_its_family(concept: Concept, fact: Fact, term: Scalar) -> bool:
    """Its code is a related one, or in the category of a listed one, as E78.9 is in that of E78.5."""
    vocabulary = fact.vocabulary(term)
    categories = [f"{found[1]}*" for code in vocabulary.codes if (found := _CATEGORY.match(code.rpartition("|")[2]))]
    return concept.has_code([*categories, *vocabulary.related_codes])


def resembles_term(concept: Concept, fact: Fact, term: Scalar) -> bool:
    """Near enough that a person should look before the term is called absent."""
    vocabulary = fact.vocabulary(term)
    known = [spelling(each) for each in (str(term), *vocabulary.synonyms, *vocabulary.broader, *vocabulary.related)]
    for name in map(spelling, concept.names):
        for each in known:
            stems = [word[:_STEM_LETTERS] for word in _core(each) if word not in _FILLERS and len(word) > 3]
            if any(stem in word for stem in stems for word in name) or set(each) <= set(name):
                return True
            if len(each) == 1 and each[0] in _initials(name):
                return True
    return is_of_its_family(concept, fact, term)


def spelling(text: str) -> list[str]:
    """Words, the same for "MEN2A" and "MEN 2a", and for British and American spellings."""
    return [re.sub(r"(?<=...)our\b", "or", re.sub(r"(?<=.)[ao]e(?=.)", "e", word)) for word in words(text)]


def _abbreviates(wanted: list[str], name: list[str]) -> bool:
    if wanted in (name, name[1:] if name[0] == "body" else None):
        return True
    if len(wanted) != 1 or len(wanted[0]) < 3:
        return False
    short, last = wanted[0], name[-1]
    ends_alike = len(name) == 2 and not last.isalpha() and re.fullmatch(rf"(?:{name[0][0]}\w?)?{last}", short)
    return short == _initials(name) or bool(ends_alike)


def _bare(name: str) -> str:
    """Without SNOMED's "(disorder)", a repeated "(BMI)" and LOINC's "[Ratio]"."""
    initials = _initials(_tokens(name.partition("(")[0])).upper()
    tags = rf"\((?:disorder|finding|situation|substance|product|{re.escape(initials)})\)|\[(?!Percentile)[^\]]*\]"
    return re.sub(tags, "", name).casefold()


def _core(name: list[str]) -> list[str]:
    return [word for word in re.sub(rf"\b{_GRADE}", "", " ".join(name)).split() if word not in _QUALIFIERS]


def _initials(name: list[str]) -> str:
    return "".join(word[0] for word in name)


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
