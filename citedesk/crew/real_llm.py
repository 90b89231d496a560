"""A real model as the Composer's LLM, for one request. When it fails, the keyless model finishes the run."""

from typing import Any

from crewai import BaseLLM
from pydantic import Field

from citedesk.crew.messages import Draft, items
from citedesk.models.chat import Json


class RealLLM(BaseLLM):
    use: Any = Field(exclude=True)  # a ModelUse, which pydantic must not copy
    stand_in: BaseLLM = Field(exclude=True)

    def call(self, messages: list[Json], tools: list[Json] | None = None, *args: Any, **kwargs: Any) -> Any:
        has_evidence = any(finding.get("evidence") for finding in items(messages, "tool"))
        sent = [{"role": message["role"], "content": message["content"]} for message in messages]
        reply = self.use.complete(sent) if has_evidence else None
        return Draft(text=reply.text) if reply else self.stand_in.call(messages, tools)

    def supports_function_calling(self) -> bool:
        return True

    def get_input_tokens_count(self, *args: Any, **kwargs: Any) -> int:
        return int(self.stand_in.get_input_tokens_count(*args, **kwargs))

    def get_context_window_size(self) -> int:
        return int(self.stand_in.get_context_window_size())
