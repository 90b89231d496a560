"""How often an approved answer serves a paraphrase, and a neighbour. Run: python eval/rates/approved.py"""

import json
import sys
from pathlib import Path

from citedesk.commands.demos import scratch_workspace
from citedesk.library.corpus import Corpus
from citedesk.schemas import LOCAL_ADMIN
from citedesk.tickets.approved import ApprovedAnswers

PAIRS = Path(__file__).with_name("sets") / "approved_pairs.jsonl"


def measure(split: str) -> dict[str, dict[str, bool]]:
    """For the paraphrases and for the neighbours, whether each got an approved answer."""
    cases = [case for case in map(json.loads, PAIRS.read_text().splitlines()) if case["split"] == split]
    with scratch_workspace("hr") as workspace:
        approved, no_documents = ApprovedAnswers(workspace), Corpus(0, {}, lambda vector, count: [])
        for case in cases:
            approved.approve(case["question"], case["answer"], "everyone", LOCAL_ADMIN, no_documents)
        return {
            kind: {text: approved.find(text, LOCAL_ADMIN) is not None for case in cases for text in case[kind]}
            for kind in ("paraphrases", "neighbours")
        }


if __name__ == "__main__":
    for split in sys.argv[1:] or ("development", "held_out"):
        for kind, served in measure(split).items():
            print(f"{split}: {sum(served.values())} of {len(served)} {kind} served")
            for text in (text for text, hit in served.items() if hit == (kind == "neighbours")):
                print(f"    wrong: {text}")
