"""A reply to the desk's question that is exact, and needs no model: "44", "8 months", "no", "asthma"."""

from datetime import date

from citedesk.rules.case import Case, Statement, rule_out
from citedesk.rules.concepts import Concept, is_term
from citedesk.rules.conversions import UnitError, in_policy_unit
from citedesk.rules.policy import Fact, Scalar, plain
from citedesk.text.quantities import quantities

_YES, _NO = ("yes", "y", "true"), ("no", "n", "false", "none", "neither", "other")


def exact_reply(text: str, fact: Fact, today: date) -> Case | None:
    reply, case = plain(text).strip(" .!"), Case(today)

    def state(value: Scalar) -> None:
        case.statements.append(Statement(fact=fact.name, value=value, words=text, origin="chat"))

    if fact.kind == "number":
        amount = next((each for each in quantities(reply, implied=True) if each.written == reply), None)
        try:
            if amount:
                state(in_policy_unit(fact, float(amount.value), amount.unit or None, unit_is_understood=True))
        except UnitError as error:
            case.doubt(fact, text, str(error))
    elif fact.kind == "boolean":
        if reply in _YES + _NO[:-1]:
            state(reply in _YES)
    elif named := [term for term in fact.terms if is_term(Concept((), (reply,)), fact, term)]:
        state(named[0])
    elif reply in _NO:
        case.statements += rule_out(fact, text, "chat")
    elif reply in _YES and len(fact.terms) == 1:
        state(fact.terms[0])
    elif reply in _YES:
        case.doubt(fact, text, f"I need to know which: {', '.join(map(str, fact.terms))}")
    return case if case.mentions(fact.name) else None
