"""Fails on a function with more than 20 branches, as radon counts them. Run: python scripts/branches.py"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from radon.complexity import add_inner_blocks, cc_visit
from radon.visitors import Function

ROOT = Path(__file__).resolve().parents[1]
MOST_BRANCHES = 20


def too_branchy(source: str) -> Iterator[tuple[str, int]]:
    for block in add_inner_blocks(cc_visit(source)):
        if isinstance(block, Function) and block.complexity > MOST_BRANCHES:
            yield block.fullname, block.complexity


def main() -> None:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.py", ":!tests"]
    files = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    found = {
        f"{file}::{name}": branches
        for file in files
        if (ROOT / file).exists()
        for name, branches in too_branchy((ROOT / file).read_text(encoding="utf-8"))
    }
    faults = [f"{name} has {branches} branches. Split it by meaning." for name, branches in sorted(found.items())]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
