"""What the desk says without evidence: to small talk, to a wish for a person, and to an order."""

from citedesk.crew.kinds import PERSON
from citedesk.crew.route import Route
from citedesk.packs.pack import Pack
from citedesk.schemas import FALLBACK_ANSWER, CrewResponse
from citedesk.text.writing import listed

OFFER = 'I can open a ticket, so that a person answers you. Choose "Ask a person" to do that.'
ONLY_ANSWERS = "I can't book, change or send anything for you, so nothing has been done."


def without_evidence(route: Route, message: str, pack: Pack) -> CrewResponse:
    if not route.remark:
        return CrewResponse(final_answer=FALLBACK_ANSWER, query=message, outcome="unknown")
    example = f' For example: "{pack.config.examples[0]}"' if pack.config.examples else ""
    about = f"I answer from this desk's {_material(pack)}, show my sources, and tell you when they do not say."
    replies = {
        PERSON: OFFER,
        "help": about + example,
        "thanks": "You're welcome. Ask again whenever you need to.",
        "greeting": f"Hello. What would you like to know?{example}",
    }
    text = replies[route.remark]
    return CrewResponse(final_answer=text, query=message, outcome="needs_input", offers_ticket=text == OFFER)


def as_asked(response: CrewResponse, message: str, route: Route) -> CrewResponse:
    """With what depends on how it was asked, and so is not cached with the answer."""
    whole = route.documents or route.question
    changes: dict[str, object] = {"query": message, "resolved_query": whole.text if whole and whole.follows else None}
    if route.is_an_order:  # beside a record or a rule, silence would read as if it had been done
        changes |= {
            "final_answer": f"{ONLY_ANSWERS}\n\n{response.final_answer}",
            "short_answer": None,
            "offers_ticket": True,
        }
        if response.outcome == "answered" and not route.errands:  # a rule that is quoted does not answer an order
            changes |= {"outcome": "needs_input", "certainty": None}
    if response.outcome == "needs_input" and any(found.kind == "worked_out" for found in response.evidence):
        changes["offers_ticket"] = True
    return response.model_copy(update=changes)


def _material(pack: Pack) -> str:
    config = pack.config
    sections = {"records": config.records, "policy rules": config.rules, "market data": config.market}
    return listed(["documents", *(name for name, section in sections.items() if section)])
