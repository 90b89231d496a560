"""What the task demos share: --pack, a home of their own, and claims that can fail."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from citedesk.errors import CitedeskError
from citedesk.workspace import Workspace, open_workspace

Demo = Callable[[Workspace], None]


class ClaimError(Exception):
    """What a demo says does not hold."""


def claim(holds: object, statement: str) -> None:
    if not holds:
        raise ClaimError(statement)
    print(f"ok: {statement}")


@contextmanager
def scratch_workspace(pack: str | None) -> Iterator[Workspace]:
    """Demos add documents and keys, which must not reach a desk that people use."""
    shared = {name: os.environ.get(name) for name in ("CITEDESK_DATABASE_URL", "CITEDESK_CHROMA_URL")}
    os.environ.update(dict.fromkeys(shared, ""))  # blank, so that .env cannot set them again
    try:
        with tempfile.TemporaryDirectory(prefix="citedesk-demo-", ignore_cleanup_errors=True) as home:
            workspace = open_workspace(pack, home)
            try:
                yield workspace
            finally:
                workspace.database.dispose()
    finally:
        for name, value in shared.items():
            del os.environ[name]
            if value is not None:
                os.environ[name] = value


def run_demo(demo: Demo) -> None:
    parser = argparse.ArgumentParser(description=sys.modules[demo.__module__].__doc__)
    parser.add_argument("--pack", help="a bundled pack's name or a folder (default: CITEDESK_PACK, or hr)")
    try:
        with scratch_workspace(parser.parse_args().pack) as workspace:
            demo(workspace)
    except ClaimError as error:
        sys.exit(f"FAILED: {error}")
    except CitedeskError as error:
        sys.exit(str(error))
