"""An emergency: it is answered before any limit is applied, and it lasts until the person says that all is well."""

from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel

from citedesk.errors import CitedeskError
from citedesk.packs.pack import Pack
from citedesk.records.own import column_values, own_profile
from citedesk.safety import distress, help_lines
from citedesk.safety.distress import Effort
from citedesk.safety.help_lines import Country, Instruction
from citedesk.safety.masking import mask
from citedesk.safety.meaning import crosses
from citedesk.schemas import Caller, CrewResponse
from citedesk.scoping.traits import country_code, names_a_place
from citedesk.storage import conversations
from citedesk.storage.conversations import Turn
from citedesk.storage.database import now
from citedesk.storage.workspace import Workspace
from citedesk.tables.names import name_words
from citedesk.text.phrases import words

LASTS = timedelta(hours=12)
ALL_CLEAR = "All clear"  # what a button sends; it needs no model
MAX_KEPT_CHARS = 4_000
MAX_READ_CHARS = 100_000
_STILL = "What you wrote earlier still comes first. If nobody is in danger, tell me so, and you can ask something else."
_CLEARED = "I'm glad to hear it. What would you like to ask?"


class Alarm(BaseModel):
    boundary: str  # one of the pack's, or a concern that every desk knows
    message: str
    raised_at: datetime


class Urgent(NamedTuple):
    response: CrewResponse
    rule: str | None


def urgent_reply(
    workspace: Workspace, caller: Caller, session_id: str, query: str, effort: Effort = "judge"
) -> Urgent | None:
    """The reply and its rule, if this message or an earlier one of the conversation is an emergency."""
    pack, session = workspace.pack, conversations.session_key(workspace, caller, session_id)
    standing = alarm_in(conversations.load(workspace, session))
    masked = mask(query[:MAX_READ_CHARS], pack)
    half = MAX_KEPT_CHARS // 2
    kept = masked if len(masked) <= MAX_KEPT_CHARS else f"{masked[:half]} … {masked[-half:]}"
    if standing and (words(masked) == words(ALL_CLEAR) or distress.says_all_is_well(masked, effort)):
        conversations.append(workspace, session, caller.subject, Turn(kept, _CLEARED, {}))
        return Urgent(CrewResponse(final_answer=_CLEARED, query=kept, outcome="needs_input", confidential=True), None)
    found = emergency_in(masked, pack, effort)
    is_new = found and not (standing and standing.boundary == found)
    alarm = Alarm(boundary=found, message=kept, raised_at=now()) if found and is_new else standing
    if alarm is None:
        return None
    text, call = instruction(workspace, caller, alarm.boundary)
    if not found:
        text += f"\n\n{_STILL}"
    elif found in (distress.SELF_HARM, distress.DANGER):
        text += f"\n\nI have not told anyone, and cannot call for help. {help_lines.the_confidential_way(pack)}"
    focus = {"notes": {"urgent": alarm.model_dump(mode="json")}}
    conversations.append(workspace, session, caller.subject, Turn(kept, text, focus))
    reply = CrewResponse(final_answer=text, query=kept, outcome="refused", urgent=True, call=call, confidential=True)
    return Urgent(reply, f"boundary:{alarm.boundary}")


def emergency_in(message: str, pack: Pack, effort: Effort = "judge") -> str | None:
    """Its name. For danger the pack's own instruction is the better one; for self-harm, the desk's."""
    concern = distress.concern_in(message, effort)
    if concern == distress.SELF_HARM:
        return concern
    own = (each.name for each in pack.config.boundaries if each.urgent and crosses(message, each, pack, effort))
    return next(own, concern if concern == distress.DANGER else None)


def instruction(workspace: Workspace, caller: Caller, emergency: str) -> Instruction:
    pack = workspace.pack
    if own := next((each for each in pack.config.boundaries if each.name == emergency), None):
        return Instruction(own.reply, own.call)
    worded = help_lines.for_self_harm if emergency == distress.SELF_HARM else help_lines.for_danger
    return worded(pack, _country(workspace, caller))


def alarm_in(turns: list[Turn]) -> Alarm | None:
    noted = turns[-1].focus.get("notes", {}).get("urgent") if turns else None
    alarm = Alarm.model_validate(noted) if noted else None
    return alarm if alarm and now() - alarm.raised_at < LASTS else None


def check(pack: Pack) -> list[str]:
    """For `citedesk check`."""
    if country_code(pack.config.help.country) in help_lines.countries():
        return []
    return [f"The desk has no crisis numbers for {pack.config.help.country!r}. Give them under help.own_line."]


def _country(workspace: Workspace, caller: Caller) -> Country | None:
    """By their own record, or else the pack's."""
    try:
        profile = {} if caller.documents_only else own_profile(workspace, caller)
        own = [str(value) for column, value in profile.items() if _is_their_country(workspace, column, str(value))]
    except CitedeskError:
        own = []  # a broken table must not cost anyone the instruction
    return help_lines.countries().get(country_code([*own, workspace.pack.config.help.country][0]) or "")


def _is_their_country(workspace: Workspace, column: str, value: str) -> bool:
    """CA may be California, so under any other header the column must hold nothing but countries."""
    if not country_code(value):
        return False
    if "country" in name_words(column) or (names_a_place(column) and len(value) > 3):
        return True
    return all(country_code(str(other)) for other in column_values(workspace, column))
