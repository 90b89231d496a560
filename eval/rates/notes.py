"""How much of a note the prior_auth policy reads, and how often it is wrong.

Run: python eval/rates/notes.py [eval/rates/sets/notes/development.jsonl ...] [--misses]

The notes are synthetic, model-written and model-labelled. A label of `missing` means that the note does not settle it.
"""

import argparse
import json
import time
from collections import Counter
from datetime import date
from pathlib import Path
from statistics import median

from citedesk.packs.pack import load_pack
from citedesk.rules.case_files import parse_case
from citedesk.rules.catalogue import find_policy
from citedesk.rules.review import review_case

HELD_OUT = sorted(Path(__file__).with_name("sets").glob("notes/held_out*.jsonl"))
DECIDED = ("met", "not_met")


def score(path: Path, show_misses: bool) -> str:
    policy, counts, seconds = find_policy(load_pack("prior_auth"), None), Counter[str](), []
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        start = time.perf_counter()
        review = review_case(policy, parse_case(case["case"], policy, date.fromisoformat(case["as_of"])))
        seconds.append(time.perf_counter() - start)
        for found in (each for each in review.criteria if each.id in case["truth"]):
            truth = case["truth"][found.id]
            is_wrong, is_unread = found.status in DECIDED and found.status != truth, found.status not in DECIDED
            is_missed = truth in DECIDED and is_unread
            is_offered = is_missed and any(each.reading.fact == found.fact for each in review.suggestions)
            counts.update(settled=truth in DECIDED, read=found.status == truth and not is_unread)
            counts.update(open=truth not in DECIDED, wrong=is_wrong, offered=is_offered)
            if show_misses and (is_wrong or is_missed):
                print(f"    {case['id']} {found.id} is {truth}, read as {found.status}: {found.summary}")
    return (
        f"{path.name}: {len(seconds)} notes; read {counts['read']} of {counts['settled']}, and offered "
        f"{counts['offered']} more; {counts['wrong']} wrong of {counts['settled'] + counts['open']}; "
        f"median {median(seconds):.1f} s a note"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="*", default=HELD_OUT)
    parser.add_argument("--misses", action="store_true", help="print each criterion that was not read rightly")
    arguments = parser.parse_args()
    for path in arguments.files:
        print(score(path, arguments.misses), flush=True)


if __name__ == "__main__":
    main()
