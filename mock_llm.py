"""MOCK_LLM, the keyless model. It calls its agent's tool through CrewAI, and composes from what the tools return."""

import json
from typing import Any

from citedesk.crew.messages import NO_ANSWER, Draft, items
from citedesk.models.chat import Json

# isort: split
from crewai import BaseLLM


class MockLLM(BaseLLM):
    """Deterministic and without state, so one instance serves every request."""

    def call(self, messages: list[Json], tools: list[Json] | None = None, *args: Any, **kwargs: Any) -> Any:
        if not tools:
            findings = [finding["text"] for finding in items(messages, "tool") if "text" in finding]
            return Draft(text="\n\n".join(findings) or NO_ANSWER)
        function = tools[0]["function"]
        question = next(items(messages, "question"))["question"]
        arguments = {"question": question} if "question" in function["parameters"].get("properties", {}) else {}
        call = {"name": function["name"], "arguments": json.dumps(arguments)}
        return [{"id": f"call_{len(messages)}", "type": "function", "function": call}]

    def supports_function_calling(self) -> bool:
        return True

    def get_input_tokens_count(self, messages: Any, *args: Any, **kwargs: Any) -> int:
        return len(str(messages)) // 4

    def get_context_window_size(self) -> int:
        # Requests are bounded by the budget; under this size CrewAI would summarise the evidence or move it to a file.
        return 1_000_000


MOCK_LLM = MockLLM(model="mock")
