"""Conflicts, with the real models."""

import pytest

from citedesk.search.conflicts import contradict

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("one", "other", "conflict"),
    [
        ("Guests may use the sauna.", "Guests may not use the sauna.", True),
        ("Claims are due within 14 days.", "Send your claim within one month.", True),
        ("Claims are due within 12 months.", "Claims are due within one year.", False),
        ("Residents may use the sauna.", "Guests may not use the sauna.", False),
        ("Staff get 25 days of leave.", "Part-time staff get 12 days of leave.", False),
        ("The gate is locked in winter.", "The gate is not locked in summer.", False),
    ],
)
def test_rules_conflict_only_where_both_cannot_hold(one, other, conflict):
    assert contradict(one, other) == conflict
