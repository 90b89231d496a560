"""A real language model, whoever serves it. Messages are in OpenAI's form throughout."""

import json
import re
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from typing import Any

from citedesk.errors import UnavailableError
from citedesk.settings import Settings, setting

Json = dict[str, Any]

OUTPUT_TOKENS = 1500
REASONING_TOKENS = 12_000  # for a model that was seen to spend the first limit on thinking
LONGEST_RETRY_WAIT = 10.0
CUT_OFF = "The model's reply was cut off. Try another model."

# Some chat templates open the tag themselves, and a reply that is cut off never closes it.
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)


class ModelError(UnavailableError):
    """The model gave nothing usable."""


@dataclass(frozen=True)
class Reply:
    text: str
    usage: tuple[int, int] | None = None  # input and output tokens, where the provider reports them
    fault: str = ""  # why it cannot be used, although it was paid for
    thought: bool = False  # the model reasoned first


def json_in(text: str) -> Json | None:
    """The first JSON object in a reply, which models often put in a fence or after a remark."""
    for brace in list(re.finditer(r"\{", text))[:20]:
        with suppress(ValueError, RecursionError):
            found: Json = json.JSONDecoder(strict=False).raw_decode(text, brace.start())[0]
            return found
    return None


class ChatModel(ABC):
    """It learns from a server's refusals what that server takes, and remembers it."""

    key_variable: str | None

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.name = settings.llm.partition("/")[2]
        self._output_tokens = OUTPUT_TOKENS

    def ask(self, system: str, user: str) -> str:
        reply = self.complete([{"role": "system", "content": system}, {"role": "user", "content": user}])
        if reply.fault:
            raise ModelError(reply.fault)
        return reply.text

    def complete(self, messages: list[Json]) -> Reply:
        try:
            reply = self._with_room_to_think(messages)
        except ModelError:
            raise
        except Exception as error:  # a server that is only roughly compatible can break the SDK anywhere
            raise ModelError(self._explain(error)) from error
        if reply.fault or reply.text:
            return reply
        return replace(reply, fault="The model's reply was empty. Try another model.")

    @abstractmethod
    def _request(self, messages: list[Json], most_tokens: int) -> Reply: ...

    def _with_room_to_think(self, messages: list[Json]) -> Reply:
        limit = self._output_tokens
        first = self._send(messages, limit)
        if first.fault != CUT_OFF or (first.text and not first.thought) or limit == REASONING_TOKENS:
            return first
        second = self._send(messages, REASONING_TOKENS)
        self._output_tokens = REASONING_TOKENS
        if first.usage and second.usage:
            return replace(second, usage=(first.usage[0] + second.usage[0], first.usage[1] + second.usage[1]))
        return second

    def _send(self, messages: list[Json], most_tokens: int) -> Reply:
        try:
            reply = self._request(messages, most_tokens)
        except Exception as error:
            wait = _asked_wait(error)
            if wait is None or wait > min(LONGEST_RETRY_WAIT, self._settings.llm_timeout):
                raise
            time.sleep(wait)
            reply = self._request(messages, most_tokens)
        text = _THOUGHTS.sub("", reply.text)
        return replace(reply, text=text.strip(), thought=reply.thought or text != reply.text)

    def _client_options(self) -> Json:
        key, url = self.key_variable and setting(self.key_variable), self._settings.llm_base_url
        if not key and not url:
            raise ModelError(f"{self.key_variable} is not set. Put it in .env, or set CITEDESK_LLM=mock.")
        # Not the SDK's retries: the keyless answer now is better than the model's in a minute.
        return {"api_key": key or "none", "base_url": url, "timeout": self._settings.llm_timeout, "max_retries": 0}

    def _explain(self, error: Exception) -> str:
        """Never the provider's own words, which can repeat the key or the prompt."""
        status, kind = getattr(error, "status_code", None), type(error).__name__
        if status in (401, 403):
            return f"The provider rejected the key (HTTP {status}). Check {self.key_variable or 'the server'}."
        if status == 429:
            return "The provider's rate limit or quota was reached (HTTP 429). Try later, or raise the quota."
        if status == 413 or rejects(error, "context"):
            return (
                "The request is too long for the model's context. Give the server a larger one, "
                "or lower governance.budget.model_tokens in pack.yaml."
            )
        if status and status >= 400:
            return f"The provider answered HTTP {status}. Check CITEDESK_LLM and CITEDESK_LLM_BASE_URL."
        if kind == "APITimeoutError":
            return f"The model took over {self._settings.llm_timeout:g} s. Raise CITEDESK_LLM_TIMEOUT to wait longer."
        if kind == "APIConnectionError":
            return "The provider cannot be reached. Check the network and CITEDESK_LLM_BASE_URL."
        return "The provider's reply was malformed. Check that CITEDESK_LLM_BASE_URL speaks its protocol."


def rejects(error: Exception, parameter: str) -> bool:
    """Whether the server refused the request and named this. llama.cpp does so with a 500."""
    return getattr(error, "status_code", None) in (400, 422, 500) and parameter in str(error).lower()


def _asked_wait(error: Exception) -> float | None:
    """The seconds of a Retry-After header, which may also hold a date."""
    asked = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
    if re.fullmatch(r"\d+(?:\.\d+)?", asked):
        return float(asked)
    with suppress(ValueError):
        return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0.0)
    return None
