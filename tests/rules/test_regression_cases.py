from collections import Counter

import pytest

from crew_agents import Desk
from eval.rates.policy_cases import load_cases, score

pytestmark = pytest.mark.slow


def test_a_regression_case_of_each_kind_is_read_perfectly(make_workspace):
    cases = load_cases("regression")
    kinds = {"approval": 5, "denial": 5, "missing_lab": 4, "contradiction": 3, "out_of_graph": 3}
    assert Counter(case["kind"] for case in cases) == kinds
    cases = list({case["kind"]: case for case in cases}.values())
    with Desk(make_workspace("prior_auth")) as desk:
        scores = score(desk, cases)
        mislabelled = score(desk, [cases[0] | {"id": 101, "expect": "N" * 9}])
    assert (scores.invalid_calls, scores.abstentions, scores.right_decisions) == (0, 1, 5)
    assert scores.citation_coverage == scores.criterion_precision == scores.criterion_recall == 1
    assert mislabelled.criterion_precision < 1 and mislabelled.criterion_recall < 1
