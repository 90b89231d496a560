"""How long a policy of 1,000 criteria takes to walk. Run: python eval/bench/rules.py"""

import time
from collections.abc import Callable
from statistics import median

from citedesk.rules.case_files import parse_case
from citedesk.rules.policy_files import parse_policy
from citedesk.rules.review import review_case
from citedesk.rules.walk import walk

CRITERIA = 1000
GROUP_SIZE = 10
RUNS = 21


def measure() -> dict[str, float]:
    criteria = [{"id": f"R{n}", "text": f"Rule {n}", "fact": f"f{n}", "at_least": 50} for n in range(CRITERIA)]
    groups = [{"any": criteria[start : start + GROUP_SIZE]} for start in range(0, CRITERIA, GROUP_SIZE)]
    policy = parse_policy({"id": "large", "rule": {"all": groups}})
    case = parse_case({"facts": {f"f{n}": n % 100 for n in range(CRITERIA) if n % 7}}, policy)
    return {
        "walk_1000_criteria_ms": _median_ms(lambda: walk(policy, case)),
        "draft_1000_criteria_ms": _median_ms(lambda: review_case(policy, case)),
    }


def _median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return round(median(times) * 1000, 2)


if __name__ == "__main__":
    print(measure())
