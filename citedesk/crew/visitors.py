"""A visitor has no record, and is told how to reach theirs."""

from citedesk.auth import visitors
from citedesk.crew.kinds import chances_of_kinds
from citedesk.packs.pack import Pack
from citedesk.schemas import Caller, CrewResponse

SIGN_IN = "To ask about your own record, please sign in. A visitor gets the public documents only."


def for_a_visitor(response: CrewResponse, caller: Caller, pack: Pack) -> CrewResponse:
    records = pack.config.records
    if caller.credential != visitors.CREDENTIAL or not records or records.audience != "owner":
        return response
    if chances_of_kinds(response.query, {"own record": "the asker's own details"}).get("own record", 0) <= 0.5:
        return response
    if response.outcome == "unknown":
        return CrewResponse(final_answer=SIGN_IN, query=response.query, outcome="needs_input", offers_ticket=True)
    return response.model_copy(update={"warnings": [*response.warnings, SIGN_IN]})
