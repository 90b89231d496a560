"""Replaces personal numbers and e-mail addresses in a message. Amounts, dates and record ids stay."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from stdnum import iban
from stdnum.in_ import pan

from citedesk.packs.pack import Pack
from citedesk.safety.personal_numbers import MASKS, Found, label_before, personal_numbers

EMAIL_MASK = "[EMAIL]"
PAN_MASK = "[PAN]"
IBAN_MASK = "[IBAN]"
NINO_MASK = "[NINO]"
_CONTACT_MASKS = (EMAIL_MASK, MASKS["phone"])

_EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-]++(?:'[\w.%+-]{1,40}+)?@[\w-]++(?:\.[\w-]++)*\.[^\W\d_][\w-]+")
_PAN = re.compile(r"(?<![a-z0-9])[a-z]{5}([ -]?)[0-9]{4}\1[a-z](?![a-z0-9])", re.IGNORECASE)
_IBAN = re.compile(r"(?<![a-z0-9])(?=([a-z]{2}[0-9]{2}(?:[ -]?[a-z0-9]){11,30}))", re.IGNORECASE)
# With a space after its letters it must be in capitals, or "on 12 03 26 a clerk" would be one.
_NINO = re.compile(r"(?<![A-Za-z0-9])(?:[A-Za-z]{2}|[A-Z]{2}[ -])(?:[0-9]{2}[ -]?){3}[A-Da-d](?![A-Za-z0-9])")
_NEVER_PERSONAL = re.compile(
    r"""(?<![0-9a-z])(?:
        [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}                      # a UUID
      | (?<![0-9][-./])(?:
            (?:19|20)[0-9]{2}([-./])[01]?[0-9]\1[0-3]?[0-9]              # 2024-03-15
          | [0-3]?[0-9]([-./])[0-3]?[0-9]\2(?:19|20)[0-9]{2}             # 15.03.2024
        )(?![-./]?[0-9])
      | (?<![0-9],)[0-9]{1,3}(?:,[0-9]{2}){0,6}(?:,[0-9]{3}){1,6}(?![0-9])   # 12,50,000
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class _Shadow(NamedTuple):
    """A text with every kind of digit, dash and space made plain, and where each character came from."""

    text: str
    places: list[int] | range


def mask(text: str, pack: Pack | None = None, *, keep_contacts: bool = False) -> str:
    pieces, done = [], 0
    for start, end, cover in _places(text, pack):
        pieces += [text[done:start], text[start:end] if keep_contacts and cover in _CONTACT_MASKS else cover]
        done = end
    return "".join(pieces) + text[done:]


def contact_details(text: str, pack: Pack | None = None) -> list[str]:
    """The phone numbers and e-mail addresses that `mask` would hide."""
    return list(dict.fromkeys(text[start:end] for start, end, cover in _places(text, pack) if cover in _CONTACT_MASKS))


def _places(text: str, pack: Pack | None) -> list[Found]:
    shadow = _shadow(text)
    places: list[Found] = []
    for found in sorted(_personal(shadow.text, pack), key=lambda found: (found.start, -found.end)):
        start, end = shadow.places[found.start], shadow.places[found.end - 1] + 1
        if places and start < places[-1].end:
            places[-1] = places[-1]._replace(end=max(places[-1].end, end))
        else:
            places.append(Found(start, end, found.mask))
    return places


def _personal(text: str, pack: Pack | None) -> Iterator[Found]:
    for match in _EMAIL.finditer(text):
        yield Found(*match.span(), EMAIL_MASK)
    in_id = _id_marks(text, pack)
    others = _NEVER_PERSONAL.sub(lambda match: "_" * len(match[0]), text)
    ninos = (Found(*match.span(), NINO_MASK) for match in _NINO.finditer(text))
    for found in (*personal_numbers(others), *_pans(text), *_ibans(text), *ninos):
        # "my phone is ..." outweighs a resemblance to an id.
        if not all(in_id[found.start : found.end]) or MASKS.get(label_before(text, found.start)) == found.mask:
            yield found


def _pans(text: str) -> Iterator[Found]:
    for match in _PAN.finditer(text):
        # Written with spaces it has the shape of "March 2024 I", so it must be a valid one, in capitals.
        if not match[1] or (match[0].isupper() and pan.is_valid(match[0]) and not match[0].startswith("MARCH")):
            yield Found(*match.span(), PAN_MASK)


def _ibans(text: str) -> Iterator[Found]:
    """Its country gives its length. A wrong check digit leaves it nearly whole, so that is masked too."""
    for match in _IBAN.finditer(text):
        for end in (word.end() for word in re.finditer(r"[^ -]+", match[1])):
            number = iban.compact(match[1][:end])
            if iban.is_valid(number[:2] + iban.calc_check_digits(number) + number[4:], check_country=False):
                yield Found(match.start(), match.start() + end, IBAN_MASK)


def _id_marks(text: str, pack: Pack | None) -> bytearray:
    marks = bytearray(len(text))
    pattern = pack.config.records.any_id_pattern if pack and pack.config.records else None
    # A pattern that takes any run of digits for an id would let every phone number through.
    if pattern and not re.fullmatch(pattern, "9" * 40):
        for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE):
            marks[match.start() : match.end()] = b"\1" * len(match[0])
    return marks


def _shadow(text: str) -> _Shadow:
    if text.isascii():
        return _Shadow(re.sub(r"\s", " ", text), range(len(text)))
    places = [place for place, char in enumerate(text) if unicodedata.category(char) != "Cf"]
    return _Shadow("".join(_plain(text[place]) for place in places), places)


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if category == "Pd" or char == "−":
        return "-"
    narrow = " " if char.isspace() else unicodedata.normalize("NFKC", char)
    return narrow if len(narrow) == 1 else char
