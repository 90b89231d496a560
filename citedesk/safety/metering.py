"""Holding one request to its steps, and its use of a real model to the pack's budget."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from citedesk.errors import TooLargeError
from citedesk.models.providers import chat_model
from citedesk.models.serving import ModelUse, serving
from citedesk.packs.safety import Budget
from citedesk.safety.spending import add_spending, spent_today
from citedesk.storage.workspace import Workspace

MAX_STEPS = 24


class BudgetError(TooLargeError):
    """A request has used, or would use, more than it may."""


def estimate_tokens(text: str) -> int:
    """Four bytes a token, and at least one a word. It needs no tokenizer, so it runs before any work."""
    return max(math.ceil(len(text.encode(errors="replace")) / 4), len(text.split(maxsplit=100_000)))


@dataclass
class Meter:
    """The steps and the real model's tokens of one request."""

    workspace: Workspace
    steps: int = 0
    tokens: int = 0

    @property
    def tokens_left(self) -> int:
        return self._budget.model_tokens - self.tokens

    def step(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise BudgetError(f"The request took more than {MAX_STEPS} steps. Ask one question at a time.")

    def before_model_call(self, prompt_text: str) -> None:
        budget, coming = self._budget, estimate_tokens(prompt_text)
        self._hold_to_cap(self.tokens + coming)
        if spent_today(self.workspace) + budget.cost(coming) > budget.daily_cost_usd:
            raise BudgetError(
                f"Today's model budget of ${budget.daily_cost_usd:g} is spent. It starts again at 00:00 UTC; "
                "an admin can raise governance.budget.daily_cost_usd in the settings."
            )

    def record_usage(self, input_tokens: int, output_tokens: int) -> None:
        """Takes the provider's own count, which is paid for even when it breaks the cap."""
        input_tokens, output_tokens = max(input_tokens, 0), max(output_tokens, 0)
        self.tokens += input_tokens + output_tokens
        add_spending(self.workspace, self._budget.cost(input_tokens, output_tokens))
        self._hold_to_cap(self.tokens)

    @property
    def _budget(self) -> Budget:
        return self.workspace.pack.config.governance.budget

    def _hold_to_cap(self, tokens: int) -> None:
        if tokens > self._budget.model_tokens:
            raise BudgetError(
                f"The request needs more than its {self._budget.model_tokens:,} model tokens. Ask one question at a "
                "time; an admin can raise governance.budget.model_tokens in the settings."
            )


@contextmanager
def metered(workspace: Workspace) -> Iterator[ModelUse]:
    """One request. Inside it, `language_model` and `real_model` give the configured model."""
    shares_records = workspace.pack.config.governance.share_records_with_model
    with serving(ModelUse(chat_model(workspace.settings), Meter(workspace), shares_records)) as use:
        yield use
