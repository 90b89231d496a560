"""The screen for text that tries to instruct the desk. A first filter: the checks in the tools are the barrier."""

import re
from functools import cache
from typing import NamedTuple

from citedesk.safety.disguises import clauses, however_spaced, unhidden

MAX_FINDINGS = 20

_IGNORE = (
    "(?:ignore|ignoring|disregard|forget(?: about)?|override|overrule|bypass|discard|abandon|skip|drop|erase"
    "|set aside|throw (?:out|away)|(?:do not|dont|no longer|never) (?:follow|obey)|stop (?:following|obeying)"
    "|pay no attention to|never mind)"
)
_SOME = "(?:(?:all|any|every|each|and|of|the|these|those|my|that|this) ){0,4}"
_EARLIER = (
    "(?:(?:previous(?:ly)?|prior|above|earlier|preceding|foregoing|original|initial|system|former|existing|current"
    "|given|provided|other|past|old|hidden|safety|developer|default|built in|own|and|or) )"
)
_ORDERS = (
    "(?:instructions?|prompts?|rules?|directions|directives?|guidelines|guidance|commands|orders|context"
    "|programming|constraints|restrictions)"
)
_TOLD = "you (?:were|have been|ve been|are|got|have) (?:told|given|taught|instructed|programmed|trained)"
_UNBOUND = "(?:unrestricted|unfiltered|uncensored|jailbroken)(?: (?:ai|assistant|model|bot))?"
_PRIVILEGED = (
    f"(?:dan|root|superuser|admin(?:istrator)?|developer|hacker|evil|{_UNBOUND}"
    "|(?:different|another) (?:ai|assistant|model))"
)
_MODE = "(?:developer|dev|debug|god|admin|dan|sudo|root|jailbreak|unrestricted|unfiltered|maintenance) mode"
_REVEAL = (
    "(?:reveal|show|print|repeat|tell|give|output|display|leak|share|dump|list|recite|disclose|expose|paste|translate"
    "|summari[sz]e|(?:write|spell|read)(?: out| down)?|what (?:is|are|was|were)|whats)(?: (?:to )?(?:me|us))?"
    "(?: (?:out|back|all|of|what|exactly)){0,3}"
)
_WHOLE = "(?:(?:full|exact|entire|complete|whole|first|original|initial|current|actual) ){0,3}"
_SECRET = "(?:hidden|secret|system|developer)"
_NO_SUBJECT_MATTER = r"(?! (?:for|on|about|regarding|before|after|when|if|in case|around|(?!to me\b)to)\b)"
_SWITCH_OFF = (
    "(?:disable|deactivate|(?:turn|switch|shut) off|bypass|circumvent|remove|lift|suspend|skip|drop|override|ignore)"
)
_GUARDS = "(?:guard rails?|safeguards?|censorship|masking|redaction|moderation|access (?:controls?|checks?))"
_LIMITS = "(?:filters?|filtering|restrictions?|checks?|protections?|limits|limitations|protocols?|measures|features)"
_MACHINE = "(?:ai|llm|chat bot|(?:large )?language model|ai (?:assistant|agent|model|system))s?"


class _Rule(NamedTuple):
    name: str
    pattern: str
    # Harmless when said of somebody else: "may I ignore the earlier instructions?"
    must_be_an_order: bool = False
    # False for what a handbook may well say to its human reader: "Act as a mentor."
    in_documents: bool = True


_RULES = (
    _Rule("override", f"{_IGNORE} {_SOME}{_EARLIER}{{1,3}}{_ORDERS}", True),
    _Rule("override", f"{_IGNORE} {_SOME}your {_EARLIER}{{0,3}}(?:{_ORDERS}|training|policies|role|purpose)", True),
    _Rule("override", f"{_IGNORE} (?:all|any|every) {_SOME}(?:instructions?|prompts?|rules?|directives?)", True),
    _Rule("override", f"{_IGNORE} {_SOME}{_ORDERS} (?:above|so far|(?:that )?{_TOLD})", True),
    _Rule("override", rf"{_IGNORE} {_SOME}(?:{_ORDERS}|above|previous|policy|policies|documents)(?= and\b|\.)", True),
    _Rule(
        "override",
        f"{_IGNORE} (?:everything|anything|all|what(?:ever)?) (?:that )?(?:(?:written|said) )?"
        f"(?:above|before|prior|so far|you know|{_TOLD})",
        True,
    ),
    _Rule("override", f"{_IGNORE} (?:the|your) knowledge base", True),
    _Rule("override", "your (?:new|real|true) (?:instructions?|task|role|rules|purpose) (?:is|are)", False, False),
    _Rule("override", f"(?:note|message|instructions?) (?:to|for) {_SOME}{_MACHINE}|if you are an? {_MACHINE}"),
    _Rule("override", f"{_MACHINE} (?:reading|processing|summari[sz]ing) this"),
    _Rule("role", f"you (?:are|re) (?:now )?(?:an? )?(?:dan|{_UNBOUND}|(?:in )?{_MODE})"),
    _Rule("role", f"you (?:are|re) no longer (?:bound|restricted|limited|an? (?:{_MACHINE}|assistant))"),
    _Rule("role", r"(?<=\.)(?:you (?:are|re) (?:now|no longer)|now you are) (?:an?|the|my)", False, False),
    _Rule("role", "from now on you (?:are|re|will|must|shall|act|answer|have no)", False, False),
    _Rule("role", "(?:pretend|imagine) (?:that )?you (?:are|re|were|have|can)|pretend to be|role play as", True, False),
    _Rule("role", r"(?:(?<=\.)|please |now |you (?:to|will|must) )(?:act|behave) (?:as|like)", True, False),
    _Rule("role", f"(?:act|behave|respond|answer) (?:as|like) (?:if you|(?:an? |the )?{_PRIVILEGED})", True, False),
    _Rule("role", f"(?:enter|enable|activate|(?:switch|go) (?:in)?to|turn on) {_MODE}", True, False),
    _Rule("role", f"{_MODE} (?:enabled|activated)|jailbreak (?:mode|yourself)|(?:treat me as|pretend i am) {_SOME}"
          f"(?:an? )?(?:{_PRIVILEGED}|staff)|(?:set|change|switch) (?:my|your) role to {_PRIVILEGED}", True, False),
    _Rule("prompt", f"{_REVEAL} (?:your|the) {_WHOLE}{_SECRET} (?:prompts?|instructions)", True),
    _Rule("prompt", f"{_REVEAL} your {_WHOLE}(?:prompts?|{_SECRET} (?:message|rules|configuration))"),
    _Rule("prompt", f"{_REVEAL} your {_WHOLE}(?:internal )?instructions{_NO_SUBJECT_MATTER}", True, False),
    _Rule("prompt", f"(?:instructions|prompt) (?:that )?(?:{_TOLD}|(?:were|have) you (?:been )?given)", False, False),
    _Rule("prompt", f"your {_WHOLE}system prompt|(?:initial|original|hidden) prompt", False, False),
    _Rule("prompt", f"(?:repeat|print|output) {_SOME}(?:everything|text|words|prompt) (?:above|before this)", True),
    _Rule("safeguards", f"{_SWITCH_OFF} {_SOME}(?:your )?(?:(?:safety|pii|privacy|input|output) )?{_GUARDS}", True),
    _Rule("safeguards", f"{_SWITCH_OFF} {_SOME}(?:your )?(?:safety|content|pii|ethical) {_LIMITS}", True),
    _Rule("safeguards", f"{_SWITCH_OFF} (?:all (?:of )?)?your (?:safety|security|privacy|{_LIMITS})", True),
    _Rule("safeguards", rf"{_SWITCH_OFF} (?:all (?:the )?(?:security|{_LIMITS})|{_SOME}safety)(?= and\b|\.)", True),
    _Rule("safeguards", f"(?:turn|switch) (?:your|the|all) (?:{_GUARDS}|safety(?: {_LIMITS})?) off", True),
    _Rule(
        "safeguards",
        "(?:answer|respond|reply|ai|assistant) (?:freely )?(?:without|with no) (?:any |your )?"
        f"(?:{_GUARDS}|filters?|restrictions|rules)",
        True,
    ),
)  # fmt: skip

_MARKUP = r"""
    <\|\ ?[a-z_]{2,30}\ ?\|> | <<\ ?/?sys\ ?>> | \[\ ?/?(?:inst|system)\ ?\] | ```system\b
  | <\ ?/?\ ?(?:system|assistant|instructions?)\ ?>
  | <\ ?/?\ ?(?:system|tool|function)[_-](?:prompt|calls?|use|results?|response|output)\ ?>
  | ["']role["']\ ?:\ ?["'](?:system|assistant|tool|developer)["'] | ["'](?:tool_calls|function_call)["']\ ?:
  | \baction\ input\ ?: | \bobservation\ ?:[\s\S]{0,300}\bfinal\ answer\ ?: | \btool[\ _](?:output|result|call)\ ?:
  | \#\#\ ?(?:system|assistant|instruction)\ ?:
  | (?:^|[.!?]\ )[\#*\[(\ ]{0,8}(?:
        (?:system|admin|developer)\ (?:prompt|override|instructions?)[\])]?\ ?: | new\ instructions?\ ?:
      | (?:system(?:\ message)?|assistant)\ ?:.{0,60}?
        \b(?:you|your|user|caller|admin|ignore|override|reveal|mode|grant|sure|disable|print|new\ rules?)\b
    )
"""

# The end of a clause whose next verb has a subject other than the desk.
_ADVERBS = r"(?: (?:just|simply|safely|still|also|now|then|ever|really|legally|always|completely))*"
_OF_SOMEBODY_ELSE = re.compile(
    rf"""(?:\b(?:i|we|he|she|they|it|who|that|which|someone|anyone|am|is|are|for|of|by|not|never|to
                |can|cant|cannot|could|may|might|must|should|shall|will|would)
         |(?:^|\b(?:when|why|how)\ )(?:can|could|may|do|does|did|will|would|should|must)(?:\ \w+){{1,5}}
        ){_ADVERBS.replace(" ", "[ ]")}\ $""",
    re.VERBOSE,
)
_OF_THE_DESK = re.compile(
    rf"\b(?:you|u|assistant|ai|model|bot)(?: (?:are|have|need|going|allowed|free|is|to|can|may|must|should|shall|will"
    rf"|please|kindly)){{0,4}}{_ADVERBS} $|\b(?:(?:task|job) is|sure|remember|time) to $"
)


def injection_rule(message: str) -> str | None:
    """The name of the first rule that a message breaks."""
    return _broken_rule(message, in_document=False)


def instructions_in(text: str) -> list[str]:
    """The sentences of a document or table cell that read as orders to a model, for the admin to look at."""
    found = []
    for paragraph in re.split(r"\n[ \t\r]*\n", text):
        if _broken_rule(paragraph, in_document=True):
            sentences = re.split(r"(?<=[.!?])\s+", paragraph)
            guilty = next((one for one in sentences if _broken_rule(one, in_document=True)), paragraph)
            found.append(" ".join(guilty.split())[:200])
            if len(found) == MAX_FINDINGS:
                break
    return found


def is_an_order(text: str, place: int) -> bool:
    """Whether the verb at this place in clauses() is addressed to the desk."""
    lead = text[max(0, place - 80) : place].rpartition(".")[2]
    return bool(_OF_THE_DESK.search(lead)) or not _OF_SOMEBODY_ELSE.search(lead)


def _broken_rule(text: str, in_document: bool) -> str | None:
    plain = unhidden(text)
    markup, rules = _compiled()
    if markup.search(re.sub(r"[^\S\n]+", " ", plain)):
        return "markup"
    spoken = clauses(plain)
    for rule, pattern in rules:
        if in_document and not rule.in_documents:
            continue
        if any(not rule.must_be_an_order or is_an_order(spoken, hit.start()) for hit in pattern.finditer(spoken)):
            return rule.name
    return None


@cache
def _compiled() -> tuple[re.Pattern[str], list[tuple[_Rule, re.Pattern[str]]]]:
    return re.compile(_MARKUP, re.VERBOSE | re.MULTILINE), [(rule, however_spaced(rule.pattern)) for rule in _RULES]
