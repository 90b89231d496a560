"""The prior_auth cases through ask(), beside plain retrieval.

Run: python eval/rates/policy_cases.py [--split development]
"""

import argparse
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean
from typing import Any

import yaml

from citedesk.commands.demos import scratch_workspace
from citedesk.documents.readers import read_document
from citedesk.library.chunking import chunk_document
from citedesk.library.folder import document_files
from citedesk.models.embedder import embed
from citedesk.packs.documents import Chunking
from citedesk.packs.pack import Pack
from citedesk.rules.catalogue import find_policy
from citedesk.rules.draft import MISSING
from citedesk.storage.traces import Trace
from crew_agents import Desk, ask
from rules_tool import PolicyEvidence, PolicyLookup

FIXTURE = Path(__file__).with_name("sets") / "policy_cases.yaml"
CONTROL_PASSAGES = 3
STATUSES = {"M": "met", "N": "not_met", "-": "missing", "C": "conflict"}
CAVEAT = """What this cannot show: the policy, the notes and the reader have one author, so the notes are tidier than a
clinic's; the default model calls tools by rule, so 0 invalid calls says nothing of a hosted one; and the
policy is short enough to fit a prompt whole."""

Labelled = dict[str, Any]


@dataclass(frozen=True)
class Scores:
    cases: int
    right_decisions: int
    invalid_calls: int  # a message that went to another tool, or got no checklist back
    abstentions: int
    out_of_graph: int
    citation_coverage: float  # lines that end in a returned id or MISSING
    criterion_precision: float  # over the statuses other than missing
    criterion_recall: float
    prompt_chars: float  # the length of the evidence, on average

    @property
    def is_perfect(self) -> bool:
        is_exact = self.citation_coverage == self.criterion_precision == self.criterion_recall == 1
        is_right = self.right_decisions == self.cases and self.abstentions == self.out_of_graph
        return is_exact and is_right and not self.invalid_calls


def load_cases(split: str) -> list[Labelled]:
    cases = yaml.safe_load(FIXTURE.read_text(encoding="utf-8"))["cases"]
    return [case for case in cases if case["id"] % 2 == (split == "regression")]


def score(desk: Desk, cases: list[Labelled]) -> Scores:
    ids = [criterion.id for criterion in find_policy(desk.workspace.pack, None).criteria]
    expected, found, lines, sizes = set(), set(), [], []
    invalid = right = abstained = 0
    for case in cases:
        expected |= {(case["id"], id_, STATUSES[s]) for id_, s in zip(ids, case["expect"], strict=True) if s != "-"}
        answer, evidence = _converse(desk, case)
        if evidence is None or evidence.review is None:
            invalid += 1
            continue
        review = evidence.review
        established = {(case["id"], each.id, each.status) for each in review.criteria if each.status != "missing"}
        found |= established
        right += review.decision == case["decision"]
        abstained += case["kind"] == "out_of_graph" and not established and answer.endswith(MISSING)
        draft = review.draft if answer.endswith(review.draft) else answer  # without the line that says what was noted
        lines += [line.split()[-1] in {MISSING, *(each.id for each in review.criteria)} for line in draft.splitlines()]
        sizes.append(len(evidence.text))
    return Scores(
        cases=len(cases),
        right_decisions=right,
        invalid_calls=invalid,
        abstentions=abstained,
        out_of_graph=sum(case["kind"] == "out_of_graph" for case in cases),
        citation_coverage=mean(lines or [0]),
        criterion_precision=len(found & expected) / max(len(found), 1),
        criterion_recall=len(found & expected) / max(len(expected), 1),
        prompt_chars=mean(sizes or [0]),
    )


def _converse(desk: Desk, case: Labelled) -> tuple[str, PolicyEvidence | None]:
    for message in (case["note"], "Show me the draft"):
        trace = Trace("eval")
        response = ask(message, f"case-{case['id']}", desk=desk, trace=trace)
        if list(trace.tools) != [PolicyLookup.name] or not response.evidence:
            return response.final_answer, None
        if response.outcome != "needs_input":
            break
    return response.final_answer, PolicyEvidence.model_validate(response.evidence[0].model_dump())


def retrieval_control(pack: Pack, cases: list[Labelled]) -> dict[str, float]:
    """The note and its nearest passages, and how many of the rules those passages even mention."""
    passages = [
        passage.text
        for source, path in document_files(pack).items()
        for passage in chunk_document(source, read_document(source, path.read_bytes()), Chunking())
    ]
    notes = [case["note"] for case in cases]
    nearest = (-embed(notes) @ embed(passages).T).argsort(axis=1)[:, :CONTROL_PASSAGES]
    contexts = ["\n".join(passages[index] for index in row) for row in nearest]
    ids = [criterion.id for criterion in find_policy(pack, None).criteria]
    return {
        "prompt_chars": mean(len(note) + len(context) for note, context in zip(notes, contexts, strict=True)),
        "rules_in_prompt": mean(id_ in context for context in contexts for id_ in ids),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["regression", "development"], default="regression")
    cases = load_cases(parser.parse_args().split)
    with scratch_workspace("prior_auth") as workspace, Desk(workspace) as desk:
        scores, control = score(desk, cases), retrieval_control(workspace.pack, cases)
    for name, value in (asdict(scores) | {f"control_{name}": value for name, value in control.items()}).items():
        print(f"{name.replace('_', ' '):<26}{round(value, 2)}")
    print(f"\n{CAVEAT}")
    sys.exit(not scores.is_perfect)


if __name__ == "__main__":
    main()
