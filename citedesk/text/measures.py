"""Units of measure: one name for all spellings of each, and converting between them."""

import re
from functools import cache
from typing import Any

# ISO 4217, less the codes that are also words.
_CURRENCY_CODES = (
    "AED ARS BDT CLP CNY CZK DKK EGP GHS HUF IDR ILS KES KWD LKR MXN MYR NOK NPR PKR PLN QAR SAR SEK THB TWD"
    " UAH VND ZAR"
)
# By kind, each unit's name and its other spellings. Days and months are two kinds, as a month has no fixed length.
_UNITS = {
    "time": {
        "second": "seconds sec secs",
        "minute": "minutes min mins",
        "hour": "hours hr hrs h",
        "day": "days",
        "week": "weeks wk wks",
        "fortnight": "fortnights",
    },
    "months": {"month": "months mo mos mth mths", "year": "years yr yrs anniversary"},
    "mass": {
        "ug": "μg mcg microgram micrograms",
        "mg": "milligram milligrams",
        "g": "gm gram grams",
        "kg": "kgs kilo kilos kilogram kilograms",
        "lb": "lbs [lb_av]",
        "oz": "ounce ounces [oz_av]",
    },
    "length": {
        "mm": "millimetre millimetres millimeter millimeters",
        "cm": "centimetre centimetres centimeter centimeters",
        "m": "metre metres meter meters",
        "km": "kms kilometre kilometres kilometer kilometers",
        "inch": "inches [in_i]",
        "foot": "ft feet [ft_i]",
        "mile": "miles",
    },
    "volume": {"ml": "millilitre millilitres milliliter milliliters", "l": "litre litres liter liters"},
    "temperature": {"degC": "°c degc cel celsius", "degF": "°f degf [degf] fahrenheit"},
    "pressure": {"mmHg": "mmhg mm[hg]"},
    "frequency": {"/min": "bpm beats/min"},
    "share": {"%": "percent pct"},
    "clock": {"am": "a.m", "pm": "p.m"},
    "money": {
        "₹": "rs rs. inr rupee rupees",
        "$": "us$ usd dollar dollars",
        "€": "eur euro euros",
        "£": "gbp",
        "¥": "jpy yen",
        "CHF": "chf",
        "CAD": "cad c$ ca$",
        "AUD": "aud a$ au$",
        "NZD": "nzd nz$",
        "HKD": "hkd hk$",
        "SGD": "sgd s$",
        "PHP": "php ₱",
        "NGN": "ngn ₦",
        "KRW": "krw ₩",
        "BRL": "brl r$",
        **dict.fromkeys(_CURRENCY_CODES.split(), ""),
    },
}
KINDS = {unit: kind for kind, units in _UNITS.items() for unit in units}
SPELLINGS = {
    spelling: unit
    for units in _UNITS.values()
    for unit, spellings in units.items()
    for spelling in (unit.lower(), *spellings.split())
} | {"per cent": "%", "mm hg": "mmHg"}
# In running text these are more often something else; given as a unit, they are plain.
_ONLY_AS_UNITS = {"a": "year", "y": "year", "d": "day", "in": "inch", "pound": "lb", "pounds": "lb"}


def unit_name(spelling: str) -> str:
    """Its one name: "yrs" is "year", "Rs" is "₹", and "kg/m²" is "kg/m2". FHIR's UCUM codes are known too."""
    unit = spelling.lower().replace("²", "2").replace("µ", "u").replace("μ", "u")
    return SPELLINGS.get(unit) or _ONLY_AS_UNITS.get(unit) or re.sub(r"[\s^{}_]", "", unit)


def convert(value: float, unit: str, to: str) -> float | None:
    """None where they measure different things, or are currencies. A month is a twelfth of 365.25 days."""
    names = unit_name(unit), unit_name(to)
    if names[0] == names[1]:
        return value
    # Pint evaluates expressions, so it is given nothing but names. To it, "am" and "pm" are lengths.
    if any(KINDS.get(name) in ("clock", "money") for name in names) or not all(
        re.fullmatch(r"[A-Za-z]{1,20}[23]?(/[A-Za-z]{1,20}[23]?){0,2}", name) for name in names
    ):
        return None
    import pint

    given, wanted = (re.sub(r"(\d)", r"**\1", name) for name in names)
    try:
        quantity = _registry().Quantity(value, given)
        # Two ratios, such as mmol/mol and mg/g, need not measure the same thing.
        return None if quantity.dimensionless else round(float(quantity.to(wanted).magnitude), 9)
    except (pint.PintError, ValueError):
        return None


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
