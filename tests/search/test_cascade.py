"""How many passages are read, with the judge's verdicts given."""

import pytest

from citedesk.library.passages import Passage
from citedesk.search import judging
from citedesk.search.followups import Query
from citedesk.search.gate import shipped
from citedesk.search.ranking import Hit


def hits(*scores):
    return [Hit(Passage("a.md", place, "", f"Text {place}."), {}, score) for place, score in enumerate(scores)]


@pytest.mark.parametrize(
    ("verdicts", "scores", "count"),
    [
        ([5, 1, 1], [0, 0, 0], 1),
        ([2, 5, 1], [0, 0, 0], 2),
        ([2, 5, 1], [0, -3, -3], 1),  # a fair verdict will do against passages ranked well below
        ([2, 1, 1, 1, 1, 1, 1], [0] * 7, 5),  # or against those that come late
        ([-1, -1, -1], [0, -9, -9], 3),
    ],
)
def test_reading_stops_when_the_next_passage_could_hardly_win(monkeypatch, verdicts, scores, count):
    monkeypatch.setattr(judging, "read", lambda _, hit, __: judging.Read(hit, None, verdicts[hit.passage.position]))
    fitted = shipped().model_copy(update={"choice": {"verdict": 1, "rank": 1}})
    assert len(judging._read_until_clear(Query(text="Why?"), hits(*scores), fitted)) == count


def test_copies_and_passages_far_behind_are_not_read():
    first, second, behind = hits(0, -1, -9)
    copy = Hit(Passage("b.md", 0, "", first.passage.text), {}, 0)
    assert judging.worth_reading([first, copy, second, behind]) == [first, second]
    assert len(judging.worth_reading(hits(*[0] * 12))) == 8
