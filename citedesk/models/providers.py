"""The providers' protocols, through their SDKs."""

import json
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from citedesk.models.chat import CUT_OFF, ChatModel, Json, Reply, rejects
from citedesk.settings import Settings

OLLAMA_URL = "http://localhost:11434"
OLLAMA_LEAST_CONTEXT = 8192

# All of these arrive with HTTP 200.
_FAULTS = dict.fromkeys(("refusal", "content_filter"), "The model refused to answer.") | dict.fromkeys(
    ("length", "max_tokens", "model_context_window_exceeded"), CUT_OFF
)
_REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")
_LIMITS = ("max_tokens", "max_completion_tokens")
_LIMIT_REACHED = "could not finish the message"  # OpenAI's 400 for a reply that was cut off, which has no code


class OpenAIModel(ChatModel):
    key_variable: str | None = "OPENAI_API_KEY"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        # OpenAI's reasoning models reject max_tokens, and some compatible servers know nothing else.
        self._limits = _LIMITS if settings.llm_base_url else _LIMITS[::-1]

    @cached_property
    def _client(self) -> Any:
        from openai import OpenAI

        return OpenAI(**self._client_options())

    def _request(self, messages: list[Json], most_tokens: int) -> Reply:
        options: Json = {"model": self.name, "messages": messages}
        try:
            response = self._create(options, most_tokens)
        except Exception as error:
            if rejects(error, _LIMIT_REACHED):
                return Reply("", fault=CUT_OFF)
            raise
        choice, usage = response.choices[0], response.usage
        message = choice.message
        reasoning = any(getattr(message, name, None) for name in _REASONING_FIELDS)
        hidden_tokens = getattr(getattr(usage, "completion_tokens_details", None), "reasoning_tokens", 0)
        return Reply(
            text=message.content or "",
            usage=(int(usage.prompt_tokens), int(usage.completion_tokens)) if usage else None,
            fault=_FAULTS.get("refusal" if message.refusal else choice.finish_reason, ""),
            thought=bool(reasoning or hidden_tokens),
        )

    def _create(self, options: Json, most_tokens: int) -> Any:
        usual, other = self._limits
        try:
            return self._client.chat.completions.create(**options, **{usual: most_tokens})
        except Exception as error:
            if rejects(error, _LIMIT_REACHED) or not rejects(error, usual):
                raise
        response = self._client.chat.completions.create(**options, **{other: most_tokens})
        self._limits = (other, usual)
        return response


class OllamaModel(OpenAIModel):
    """Through Ollama's own protocol: its imitation of OpenAI's cuts a long prompt, and cannot be told not to."""

    key_variable = None  # so that a key for OpenAI never goes to it

    def __init__(self, settings: Settings) -> None:
        url = (settings.llm_base_url or OLLAMA_URL).rstrip("/").removesuffix("/v1")
        super().__init__(replace(settings, llm_base_url=url))
        self._context = OLLAMA_LEAST_CONTEXT

    def _request(self, messages: list[Json], most_tokens: int) -> Reply:
        needed = len(json.dumps(messages, ensure_ascii=False).encode()) // 2 + most_tokens
        # In large steps, and never down, as each change loads the model again.
        self._context = max(self._context, 2 ** needed.bit_length())
        body: Json = {"model": self.name, "messages": messages, "stream": False, "truncate": False, "shift": False}
        body["options"] = {"num_ctx": self._context, "num_predict": most_tokens}
        response = self._client.post("/api/chat", body=body, cast_to=object)
        message = response["message"]
        return Reply(
            text=message["content"],
            usage=(response.get("prompt_eval_count", 0), response.get("eval_count", 0)),
            fault=_FAULTS.get(response.get("done_reason"), ""),
            thought=bool(message.get("thinking")),
        )


class AnthropicModel(ChatModel):
    key_variable = "ANTHROPIC_API_KEY"

    @cached_property
    def _client(self) -> Any:
        from anthropic import Anthropic

        return Anthropic(**self._client_options())

    def _request(self, messages: list[Json], most_tokens: int) -> Reply:
        # No temperature: newer models reject it.
        response = self._client.messages.create(
            model=self.name,
            max_tokens=most_tokens,
            system="\n\n".join(m["content"] for m in messages if m["role"] == "system"),
            messages=[m for m in messages if m["role"] != "system"],
        )
        blocks = response.content
        thoughts = [block for block in blocks if block.type in ("thinking", "redacted_thinking")]
        return Reply(
            text="".join(block.text for block in blocks if block.type == "text"),
            usage=(int(response.usage.input_tokens), int(response.usage.output_tokens)) if response.usage else None,
            fault=_FAULTS.get(response.stop_reason, ""),
            thought=bool(thoughts),
        )


@lru_cache(maxsize=4)
def chat_model(settings: Settings) -> ChatModel | None:
    """The configured model, or None for the keyless one."""
    if settings.llm == "mock":
        return None
    providers = {"openai": OpenAIModel, "ollama": OllamaModel, "anthropic": AnthropicModel}
    model: ChatModel = providers[settings.llm.partition("/")[0]](settings)
    return model
