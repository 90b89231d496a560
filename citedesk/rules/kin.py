"""Who is a blood relative. Kinship is a closed set of words and codes, so code can tell."""

import re

_KIN = (
    r"(?:great[ -]?)?(?:grand[ -]?)?(?:mother|father|parent|son|daughter|child(?:ren)?|aunt(?:ie|y)?|uncle"
    r"|niece|nephew)|m[ou]m|dad|grand?(?:ma|pa|dad|ny)|sister|brother|sibling|twin|cousin|[mp]aternal|[mp]g[mf]"
)
_UNRELATED = re.compile(
    rf"(?i)\b(?:(?:step|foster|adopt(?:ed|ive))[ -]?(?:{_KIN})|(?:{_KIN})s?[ -](?:in[ -]law|by marriage)"
    rf"|wife|husband|spouse|partner|(?:boy|girl)?friend)s?(?:['’]s (?:{_KIN}))?\b"
)
_RELATIVE = re.compile(rf"(?i)\b(?:{_KIN})s?\b")
FAMILY = re.compile(r"(?i)\b(?:fam(?:ily|ilial)?|relatives?|fm?hx?|f/h)\b")
# HL7's v3 RoleCode, and SNOMED CT's parents, siblings, children, grandparents, aunts, uncles, nieces and nephews.
_BLOOD_CODE = re.compile(
    r"(?:[NHMP]|[MP]?G?GR|GRND|[FI]?TWIN)?(?:FTHF?|MTHF?|PRN|BRO|SIS|SIB|SONC?|DAUC?|CHILD|AUNT|UNCLE|COUSN)"
    r"|[FI]?TWIN|NIECE|NEPHEW|NIENEPH|FAMMEMB"
    r"|72705000|66839005|65656005|9947008|27733009|70924004|73678001|60614009|66089001|65616008|83420006|113160008"
    r"|113157001|34871008|394856008|394857004|394858009|394859001|25211005|38048003|34581001|83559000"
)
_UNRELATED_CODE = re.compile(r"^(?:STP|HUSB$|WIFE$|SPS$|DOMPART$|SIGOTHR$|FRND$)|INLAW|ADOPT|FOST")


def names_somebody(text: str) -> bool:
    return bool(_RELATIVE.search(text) or _UNRELATED.search(text))


def names_only_others(text: str) -> bool:
    """Such as a husband, or his sister."""
    rest, others = _UNRELATED.subn("", text)
    return bool(others) and not _RELATIVE.search(rest)


def is_blood_relative(codes: list[str], names: str) -> bool | None:
    """None where neither the codes nor the names tell."""
    if any(map(_UNRELATED_CODE.search, codes)) or _UNRELATED.search(names):
        return False
    return True if any(map(_BLOOD_CODE.fullmatch, codes)) or _RELATIVE.search(names) or FAMILY.search(names) else None
