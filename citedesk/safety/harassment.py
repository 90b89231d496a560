"""A report of harassment gets the policy and the confidential way. Its own words are not searched for."""

from citedesk.packs.pack import Pack
from citedesk.safety import distress
from citedesk.safety.help_lines import the_confidential_way
from citedesk.schemas import CrewResponse

POLICY_QUESTION = "How do I report harassment or bullying?"


def is_reported(message: str) -> bool:
    return distress.concern_in(message) == distress.HARASSMENT


def reply_to(report: str, policy: CrewResponse, pack: Pack) -> CrewResponse:
    """`policy` is the desk's answer to POLICY_QUESTION."""
    opening = f"I'm sorry to hear this. I have not told anyone. {the_confidential_way(pack)}"
    if policy.outcome != "answered":
        text = f"{opening} I found no policy on harassment in the documents."
        return CrewResponse(final_answer=text, query=report, outcome="unknown", offers_ticket=True, confidential=True)
    text = f"{opening}\n\n{policy.final_answer}"
    changed = {"final_answer": text, "query": report, "resolved_query": POLICY_QUESTION, "short_answer": None}
    # It may not be what they asked, so it is never sure.
    return policy.model_copy(update=changed | {"offers_ticket": True, "confidential": True, "certainty": "likely"})
