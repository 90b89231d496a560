"""What code has worked out from the documents."""

from collections.abc import Sequence

from pydantic import Field

from citedesk.schemas import Evidence


class WorkedOut(Evidence):
    """Its wording holds dates and sums, so no model rewords it."""

    kind: str = "worked_out"
    personal: bool = Field(default=False, exclude=True)


def together(found: Sequence[Evidence], texts: Sequence[str]) -> Evidence:
    """Several answers as one, in these words."""
    answered = [one for one in found if one.outcome == "answered"]
    if not answered:
        return found[0]
    return WorkedOut(
        outcome="answered",
        text="\n\n".join(texts),
        citations=list(dict.fromkeys(citation for one in answered for citation in one.citations)),
        certainty="sure" if all(one.certainty == "sure" for one in answered) else "likely",
    )
