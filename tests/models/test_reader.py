import pytest

from citedesk.models import scorers

pytestmark = pytest.mark.slow

TEXT = "Café staff get 15 working days of leave a year. Requests go to the shift manager."


def test_the_likeliest_span_comes_first_also_of_a_text_too_long_to_read_whole():
    spans = scorers.spans("Who do requests go to?", TEXT + " The garden is watered every morning." * 90)
    assert "shift manager" in next(iter(spans)) and list(spans.values()) == sorted(spans.values(), reverse=True)


def test_choose_gives_each_option_a_probability():
    chances = scorers.choose("Who takes requests?", TEXT, ["the cook", "the shift manager", "it does not say"])
    assert sum(chances) == pytest.approx(1)
    assert chances[1] > 0.8
