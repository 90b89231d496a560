"""A question that a limit turns away is still read for an emergency."""

from threading import Lock

from anyio import to_thread

from citedesk.crew.urgent import Urgent, urgent_reply
from citedesk.errors import CitedeskError, RetryLaterError, UnavailableError
from citedesk.safety.help_lines import with_the_way_to_help
from citedesk.schemas import AskRequest, Caller, CrewResponse
from citedesk.storage.traces import Trace
from citedesk.storage.workspace import Workspace

_reading = Lock()


async def despite(
    error: CitedeskError, workspace: Workspace, body: AskRequest, caller: Caller, trace: Trace
) -> CrewResponse:
    """The emergency's reply, or else the error, which then says where urgent help is."""

    def read() -> Urgent | None:
        # One at a time gets a model, so that a flood over the limit cannot take the cores.
        if _reading.acquire(blocking=False):
            try:
                return urgent_reply(workspace, caller, body.session_id, body.query, "embed")
            except UnavailableError:
                pass
            finally:
                _reading.release()
        return urgent_reply(workspace, caller, body.session_id, body.query, "phrases")

    if isinstance(error, RetryLaterError) and (found := await to_thread.run_sync(read)):
        trace.response, trace.blocked_by = found
        found.response.trace_id = trace.id
        return found.response
    error.args = (with_the_way_to_help(str(error), workspace.pack),)
    raise error
