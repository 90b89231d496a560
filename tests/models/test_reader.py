import pytest

from citedesk.models import scorers
from citedesk.models.reader import bundled_reader

pytestmark = pytest.mark.slow

TEXT = "Café staff get 15 working days of leave a year. Requests go to the shift manager."


def test_a_span_is_found_far_into_a_long_text():
    text = "The garden is watered every morning. " * 90 + TEXT
    best = scorers.spans("Who do requests go to?", text).best[0]
    assert "shift manager" in text[best.start : best.end]


def test_choose_gives_each_option_a_probability():
    chances = bundled_reader().choose("Who takes requests?", TEXT, ["the cook", "the shift manager", "it does not say"])
    assert sum(chances) == pytest.approx(1)
    assert chances[1] > 0.8
