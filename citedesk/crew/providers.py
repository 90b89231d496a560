"""Real language models, through their providers' SDKs. Messages and tools are in OpenAI's form throughout."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from citedesk.errors import UnavailableError
from citedesk.settings import Settings, setting

MAX_OUTPUT_TOKENS = 1500  # room for a long draft, or for a model that reasons before it answers
Json = dict[str, Any]


class ModelError(UnavailableError):
    """The model gave nothing usable."""


@dataclass(frozen=True)
class Reply:
    text: str
    tool_calls: list[Json] = field(default_factory=list)
    usage: tuple[int, int] | None = None  # input and output tokens, where the provider reports them
    fault: str = ""  # why it cannot be used, although it was paid for


def tool_call(call_id: str, name: str, arguments: str) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


class ChatModel(ABC):
    key_variable: str

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.name = settings.llm.partition("/")[2]

    def ask(self, system: str, user: str) -> str:
        reply = self.complete([{"role": "system", "content": system}, {"role": "user", "content": user}], [])
        if reply.fault:
            raise ModelError(reply.fault)
        return reply.text

    def complete(self, messages: list[Json], tools: list[Json]) -> Reply:
        try:
            reply = self._request(messages, tools)
        except ModelError:
            raise
        except Exception as error:  # a server that is only roughly compatible can break the SDK anywhere
            raise ModelError(self._explain(error)) from error
        if reply.fault or reply.text.strip() or reply.tool_calls:
            return reply
        return Reply("", usage=reply.usage, fault="The model's reply was empty. Try another model.")

    @abstractmethod
    def _request(self, messages: list[Json], tools: list[Json]) -> Reply: ...

    def _client_options(self) -> Json:
        key, url = setting(self.key_variable), self._settings.llm_base_url
        if not key and not url:
            raise ModelError(f"{self.key_variable} is not set. Put it in .env, or set CITEDESK_LLM=mock.")
        # No retries: the keyless answer now is better than the model's in a minute. A local server needs no key.
        return {"api_key": key or "none", "base_url": url, "timeout": self._settings.llm_timeout, "max_retries": 0}

    def _explain(self, error: Exception) -> str:
        """Never the provider's own words, which can repeat the key or the prompt."""
        status, kind = getattr(error, "status_code", None), type(error).__name__
        if status in (401, 403):
            return f"The provider rejected the key (HTTP {status}). Check {self.key_variable}."
        if status == 429:
            return "The provider's rate limit or quota was reached (HTTP 429). Try later, or raise the quota."
        if status and status >= 400:
            return f"The provider answered HTTP {status}. Check CITEDESK_LLM and CITEDESK_LLM_BASE_URL."
        if kind == "APITimeoutError":
            return f"The model took over {self._settings.llm_timeout:g} s. Raise CITEDESK_LLM_TIMEOUT to wait longer."
        if kind == "APIConnectionError":
            return "The provider cannot be reached. Check the network and CITEDESK_LLM_BASE_URL."
        return "The provider's reply was malformed. Check that CITEDESK_LLM_BASE_URL speaks its protocol."


class OpenAIModel(ChatModel):
    key_variable = "OPENAI_API_KEY"

    @cached_property
    def _client(self) -> Any:
        from openai import OpenAI

        return OpenAI(**self._client_options())

    def _request(self, messages: list[Json], tools: list[Json]) -> Reply:
        # OpenAI's reasoning models reject max_tokens, and some compatible servers know nothing else.
        limit = "max_tokens" if self._settings.llm_base_url else "max_completion_tokens"
        options: Json = {limit: MAX_OUTPUT_TOKENS} | ({"tools": tools} if tools else {})
        known = ("role", "content", "tool_calls", "tool_call_id")
        response = self._client.chat.completions.create(
            model=self.name, messages=[{k: m[k] for k in known if k in m} for m in messages], **options
        )
        choice = response.choices[0]
        message = choice.message
        return Reply(
            text=(message.content or "").strip(),
            tool_calls=[tool_call(c.id, c.function.name, c.function.arguments) for c in message.tool_calls or []],
            usage=(int(response.usage.prompt_tokens), int(response.usage.completion_tokens))
            if response.usage
            else None,
            fault=_FAULTS.get("refusal" if message.refusal else choice.finish_reason, ""),
        )


class AnthropicModel(ChatModel):
    key_variable = "ANTHROPIC_API_KEY"

    @cached_property
    def _client(self) -> Any:
        from anthropic import Anthropic

        return Anthropic(**self._client_options())

    def _request(self, messages: list[Json], tools: list[Json]) -> Reply:
        functions = [tool["function"] for tool in tools]
        schemas = [
            {"name": f["name"], "description": f["description"], "input_schema": f["parameters"]} for f in functions
        ]
        # No temperature: newer models reject it.
        response = self._client.messages.create(
            model=self.name,
            max_tokens=MAX_OUTPUT_TOKENS,
            system="\n\n".join(m["content"] for m in messages if m["role"] == "system"),
            messages=[_anthropic_message(m) for m in messages if m["role"] != "system"],
            **({"tools": schemas} if schemas else {}),
        )
        blocks = response.content
        return Reply(
            text="".join(block.text for block in blocks if block.type == "text").strip(),
            tool_calls=[tool_call(b.id, b.name, json.dumps(b.input)) for b in blocks if b.type == "tool_use"],
            usage=(int(response.usage.input_tokens), int(response.usage.output_tokens)) if response.usage else None,
            fault=_FAULTS.get(response.stop_reason, ""),
        )


def _anthropic_message(message: Json) -> Json:
    if message["role"] == "tool":
        # A good result ends an agent's turn, so only an error is ever sent back.
        result = {"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": message["content"]}
        return {"role": "user", "content": [result | {"is_error": True}]}
    calls = [
        {
            "type": "tool_use",
            "id": c["id"],
            "name": c["function"]["name"],
            "input": json.loads(c["function"]["arguments"]),
        }
        for c in message.get("tool_calls", [])
    ]
    return {"role": message["role"], "content": calls or message["content"]}


# All of these arrive with HTTP 200.
_FAULTS = dict.fromkeys(("refusal", "content_filter"), "The model refused to answer.") | dict.fromkeys(
    ("length", "max_tokens", "model_context_window_exceeded"), "The model's reply was cut off. Try another model."
)


def chat_model(settings: Settings) -> ChatModel | None:
    """The configured model, or None for the keyless one."""
    if settings.llm == "mock":
        return None
    return OpenAIModel(settings) if settings.llm.startswith("openai/") else AnthropicModel(settings)
