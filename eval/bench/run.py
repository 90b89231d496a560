"""The benchmark, on real servers. Run on a quiet machine: make bench [SET=folder] [ONLY="part part"]

A set is a folder with docs/ (Markdown or text) and cases.jsonl; by default the hr pack and its probes stand in.
It prints a Markdown table. The exit status is 1 if a target is missed, and 2 if a part fails.
"""

import argparse
import compileall
import os
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from citedesk.evaluation.cases import Case, load_cases
from citedesk.packs.pack import load_pack
from eval.bench import features, handbook
from eval.bench.server import ROOT
from eval.bench.setting import TRIAL, Bench, Sizes
from eval.bench.table import Table

PARTS: dict[str, Callable[[Bench], None]] = {
    "start": handbook.start,
    "questions": handbook.questions,
    "callers": handbook.callers,
    "peer": handbook.peer,
    "console": features.console,
    "records": features.records,
    "policy": features.policy,
    "market": features.market,
    "tools": features.tools,
    "indexing": handbook.indexing,
    "scale": handbook.scale,
}


def run_part(name: str, bench: Bench) -> bool:
    """Whether it ran to its end."""
    start = time.perf_counter()
    try:
        PARTS[name](bench)
    except Exception as error:
        traceback.print_exc()
        bench.table.row(f"the part `{name}`", f"failed with {type(error).__name__}", is_met=False)
        return False
    finally:
        print(f"The part {name} took {time.perf_counter() - start:.0f} s.", file=sys.stderr, flush=True)
    return True


def load_set(folder: Path | None, most: int) -> tuple[Path, list[Case]]:
    """The documents, and questions from all through the set. Follow-ups are left out, as the peer has no memory."""
    if folder:
        documents = folder / "docs"
        cases = [case for case in load_cases(folder / "cases.jsonl") if not case.history]
    else:
        pack = load_pack("hr")
        documents, probes = pack.documents_folder, pack.config.documents.probes.in_scope
        cases = [Case(id=probe.question, question=probe.question) for probe in probes]
    count = min(most, len(cases))
    return documents, [cases[number * len(cases) // count] for number in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", type=Path)
    parser.add_argument("--peer", metavar="PYTHON", help="an interpreter that has eval/bench/peer-requirements.txt")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    parser.add_argument("--trial", action="store_true", help="on tiny inputs, only to see that it runs")
    arguments = parser.parse_args()
    os.environ.update(CITEDESK_DATABASE_URL="", CITEDESK_CHROMA_URL="")  # the filler must not reach a real store
    compileall.compile_dir(ROOT / "citedesk", quiet=1)  # as an install does, so that no start pays for it
    compileall.compile_dir(ROOT, maxlevels=0, quiet=1)
    sizes = TRIAL if arguments.trial else Sizes()
    source, cases = load_set(arguments.set, sizes.questions)
    with tempfile.TemporaryDirectory() as scratch:
        documents = Path(scratch, "documents")
        shutil.copytree(source, documents, copy_function=shutil.copyfile)
        documents.chmod(0o700)
        bench = Bench(documents, cases, Path(scratch), sizes, Table(), arguments.peer)
        finished = [run_part(name, bench) for name in arguments.only]
    sys.exit(bool(bench.table.missed) if all(finished) else 2)


if __name__ == "__main__":
    main()
