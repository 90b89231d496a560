"""The citedesk command. A wheel keeps the root modules inside the package, so their folder is put on the path."""

import sys

from citedesk.settings import APP_ROOT


def main() -> None:
    sys.path.insert(0, str(APP_ROOT))
    import cli

    cli.main()
