"""Whether a FHIR concept is one that a policy names: by code where it gives codes, otherwise by name."""

import re
from dataclasses import dataclass

from citedesk.rules.note_words import CUES, GRADES, QUALIFIERS
from citedesk.rules.policy import Fact, Scalar

_FILLERS = frozenset({"of", "the", "and", "with", "to", "in", "due", "history", "disease", "disorder", "syndrome"})
_DOSE = re.compile(r" \d.*")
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
    if fact.options.codes:
        return concept.has_code(fact.options.codes)
    # LOINC's long names go on to the specimen and method: "Glucose [Mass/volume] in Blood".
    names = [_words(re.split(r"/| in (?=blood|serum|plasma)| by ", _bare(name))[0]) for name in concept.names]
    return any(_abbreviates(wanted, words) for wanted in map(_words, fact.names) for words in names if words)


def is_term(concept: Concept, fact: Fact, term: Scalar) -> bool:
    if concept.has_code(fact.vocabulary(term).codes):
        return True
    names = [_DOSE.sub("", name) if fact.resource == "Medication" else name for name in concept.names]
    names = [name for name in names if not _is_hedged(name)]
    spellings = _spellings(fact, term)
    return any(words in spellings or _core(words) in spellings for words in (_words(_bare(name)) for name in names))


def resembles_term(concept: Concept, fact: Fact, term: Scalar) -> bool:
    """Near enough that a person should look before the term is called absent."""
    for words in (_words(name) for name in concept.names):
        stems = {word[:_STEM_LETTERS] for word in words}
        for spelling in _spellings(fact, term):
            wanted = {word[:_STEM_LETTERS] for word in _core(spelling) if word not in _FILLERS}
            if 2 * len(wanted & stems) > len(wanted) or (len(spelling) == 1 and spelling[0] in _initials(words)):
                return True
    return False


def _is_hedged(name: str) -> bool:
    """A remark in brackets, as in "X [ruled out]" or "X (FH)", or a question mark."""
    remarks = re.findall(r"\(([^)]*)\)", name)
    return "?" in name or "[" in name or any(word in CUES for remark in remarks for word in _words(remark))


def _spellings(fact: Fact, term: Scalar) -> list[list[str]]:
    return [_words(each) for each in (str(term), *fact.vocabulary(term).synonyms)]


def _abbreviates(wanted: list[str], words: list[str]) -> bool:
    if wanted in (words, words[1:] if words[0] == "body" else None):
        return True
    if len(wanted) != 1 or len(wanted[0]) < 3:
        return False
    short, last = wanted[0], words[-1]
    ends_alike = len(words) == 2 and not last.isalpha() and re.fullmatch(rf"(?:{words[0][0]}\w?)?{last}", short)
    return short == _initials(words) or bool(ends_alike)


def _bare(name: str) -> str:
    """Without SNOMED's "(disorder)", a repeated "(BMI)" and LOINC's "[Ratio]"."""
    tags = r"\((?:disorder|finding|situation|substance|product|[A-Z]+)\)|\[(?!Percentile)[^\]]*\]"
    return re.sub(tags, "", name).casefold()


def _core(words: list[str]) -> list[str]:
    text = re.sub(rf"\b(?:{'|'.join(GRADES)}) (?:\d|i+)\b", "", " ".join(words))
    return [word for word in text.split() if word not in QUALIFIERS]


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
