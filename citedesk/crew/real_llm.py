"""A real model as CrewAI's LLM, for one request. When it fails, the keyless model finishes the run."""

import json
from typing import Any, Protocol

from crewai import BaseLLM
from pydantic import Field

from citedesk.crew.assembly import MAX_TOOL_ATTEMPTS
from citedesk.crew.messages import Draft, items
from citedesk.crew.providers import ChatModel, Json, ModelError, Reply
from citedesk.errors import CitedeskError


class UsageMeter(Protocol):
    def step(self) -> None: ...
    def before_model_call(self, prompt_text: str) -> None: ...
    def record_usage(self, input_tokens: int, output_tokens: int) -> None: ...


class RealLLM(BaseLLM):
    chat: ChatModel = Field(exclude=True)
    meter: Any = Field(exclude=True)
    stand_in: BaseLLM = Field(exclude=True)
    failure: str = ""

    def call(self, messages: list[Json], tools: list[Json] | None = None, *args: Any, **kwargs: Any) -> Any:
        has_work = tools or any(finding.get("evidence") for finding in items(messages, "tool"))
        if has_work and not self.failure:
            try:
                reply = self._complete(messages, tools or [], self.meter)
            except CitedeskError as error:  # raised further, CrewAI would wait and try again
                self.failure = str(error)
            else:
                if tools and reply.tool_calls:
                    return reply.tool_calls[:1]
                if not tools and reply.text:
                    return Draft(text=reply.text)
                # Talking instead of calling a tool is no failure: small models do, yet can still compose.
                if not tools:
                    self.failure = "The model called a tool when it was asked for an answer."
        return self.stand_in.call(messages, tools)

    def _complete(self, messages: list[Json], tools: list[Json], meter: UsageMeter) -> Reply:
        if sum(message["role"] == "tool" for message in messages) >= MAX_TOOL_ATTEMPTS:
            raise ModelError(f"The model called its tool wrongly {MAX_TOOL_ATTEMPTS} times. Try another model.")
        prompt = json.dumps([messages, tools], ensure_ascii=False)
        meter.step()
        meter.before_model_call(prompt)
        reply = self.chat.complete(messages, tools)
        meter.record_usage(*(reply.usage or (len(prompt) // 4, len(reply.text) // 4)))
        if reply.fault:
            raise ModelError(reply.fault)
        return reply

    def supports_function_calling(self) -> bool:
        return True

    def get_input_tokens_count(self, *args: Any, **kwargs: Any) -> int:
        return int(self.stand_in.get_input_tokens_count(*args, **kwargs))

    def get_context_window_size(self) -> int:
        return int(self.stand_in.get_context_window_size())
