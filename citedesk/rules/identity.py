"""Whom a case is about. Parts that are about different people never add up to one case."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from citedesk.errors import InputError
from citedesk.text.words import words

SERVER = "server"  # the system of an id that a FHIR server has given


@dataclass(frozen=True)
class Identity:
    """What one part of a case says of its subject."""

    source: str
    names: tuple[str, ...] = ()
    identifiers: tuple[tuple[str, str], ...] = ()  # each with its system, which a note or a form leaves empty
    born: tuple[date, date] | None = None  # the first and the last day that it can be
    sex: str | None = None


def check_one_person(identities: list[Identity]) -> None:
    for one, other in combinations(identities, 2):
        if difference := _difference(one, other):
            raise InputError(
                f"{one.source} and {other.source} are about different people: {difference}. "
                "A case has one patient, so remove or correct one of them."
            )


def number_of(identities: list[Identity]) -> str:
    return next((value for each in identities for system, value in each.identifiers if system != SERVER), "")


def described(identities: list[Identity]) -> str:
    """Such as "Ana Roe, born 1980-02-03, no. 771". Empty where no part names or numbers anyone."""
    name = max((each.names[0] for each in identities if each.names), key=len, default="")
    number = number_of(identities) and f"no. {number_of(identities)}"
    born = next((f"born {each.born[0]}" for each in identities if each.born and each.born[0] == each.born[1]), "")
    return ", ".join(filter(None, (name, born, number))) if name or number else ""


def _difference(one: Identity, other: Identity) -> str | None:
    if one.names and other.names and not any(_is_one_name(a, b) for a in one.names for b in other.names):
        return f"the names are {one.names[0][:80]} and {other.names[0][:80]}"
    if numbers := _different_numbers(one, other):
        return f"the identifiers are {numbers[0][:40]} and {numbers[1][:40]}"
    if one.born and other.born and (one.born[1] < other.born[0] or other.born[1] < one.born[0]):
        return "the birth dates or ages differ"
    return f"one is {one.sex} and one {other.sex}" if one.sex and other.sex and one.sex != other.sex else None


def _different_numbers(one: Identity, other: Identity) -> tuple[str, str] | None:
    """Two servers give one person two ids, so those differ only where nothing else tells who it is."""
    rivals = [(a, b) for a in one.identifiers for b in other.identifiers if _are_of_one_system(a, b)]
    own = [(a, b) for a, b in rivals if SERVER not in (a[0], b[0])]
    rivals = own if own or (one.names and other.names and one.born and other.born) else rivals
    is_different = rivals and not any(_bare(a[1]) == _bare(b[1]) for a, b in rivals)
    return (rivals[0][0][1], rivals[0][1][1]) if is_different else None


def _is_one_name(one: str, other: str) -> bool:
    """In any order, and one may leave parts out or give their initials."""
    short, long = sorted((words(one), words(other)), key=len)
    return all(any(a == b or a == b[0] or a[0] == b for b in long) for a in short)


def _are_of_one_system(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Where a system is not named, numbers of one shape are taken to be of one system."""
    shapes = {re.sub(r"\d", "9", _bare(value)) for _, value in (one, other)}
    return one[0] == other[0] if one[0] and other[0] else len(shapes) == 1


def _bare(identifier: str) -> str:
    return re.sub(r"[\W_]", "", identifier.casefold())
