"""Whether a balance in the asker's record covers the time that they name, and what is then left."""

from decimal import Decimal

from citedesk.personal.branches.choosing import asked_for
from citedesk.personal.branches.reply import spell_amount
from citedesk.records.evidence import RecordEvidence
from citedesk.text.measures import unit_name
from citedesk.text.quantities import quantities
from citedesk.text.words import words


def set_against(question: str, found: RecordEvidence) -> RecordEvidence | None:
    """None unless the reply is one balance, in the unit of the question's one figure."""
    cells = [cell for card in found.records for cell in card.cells]
    wanted = [one for one in quantities(question) if one.kind == "time"]
    if len(cells) != 1 or len(wanted) != 1 or not isinstance(balance := cells[0].value, int | float):
        return None
    unit, needed, held = wanted[0].unit, wanted[0].value, Decimal(str(balance))
    if unit not in map(unit_name, words(found.text)) or (asks := asked_for(question)) not in ("enough", "left"):
        return None
    asked, own = spell_amount(needed, unit), spell_amount(held, unit)
    if needed > held:
        lead = f"{'No. ' * (asks == 'enough')}{asked} is more than your {own}."
    else:
        left = f"{spell_amount(held - needed, unit)}. That is {own} − {asked}."
        lead = f"Yes. {asked} is within your {own}." if asks == "enough" else left
    return found.model_copy(update={"text": f"{lead} {found.text}"})
