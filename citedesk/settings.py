"""Settings, from the environment or a .env file in the current folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dotenv import load_dotenv
from platformdirs import user_data_path

from citedesk.errors import InputError

_PACKAGE = Path(__file__).parent
# A wheel keeps the root modules and the packs inside the package; a checkout has them beside it.
INSTALLED = (_PACKAGE / "app").is_dir()
APP_ROOT = _PACKAGE / "app" if INSTALLED else _PACKAGE.parent


@dataclass(frozen=True)
class Settings:
    pack: str
    home: Path
    llm: str = "mock"
    llm_base_url: str | None = None
    llm_timeout: float = 30
    database_url: str | None = None
    chroma_url: str | None = None
    webhook_url: str | None = None
    staff_email: str | None = None
    slack_staff_channel: str | None = None
    teams_staff_channel: str | None = None

    @property
    def state_folder(self) -> Path:
        return self.home / "state"

    @property
    def log_folder(self) -> Path:
        return self.home / "logs"


def setting(name: str) -> str | None:
    """One variable; a blank one counts as unset."""
    return os.environ.get(name, "").strip() or None


def load_settings(pack: str | Path | None = None, home: str | Path | None = None) -> Settings:
    load_dotenv(Path.cwd() / ".env", encoding="utf-8-sig")
    forced_mock = (setting("MOCK_LLM") or "").lower() in ("true", "1", "yes")
    llm = "mock" if forced_mock else setting("CITEDESK_LLM") or "mock"
    if not re.fullmatch(r"mock|(openai|anthropic|ollama)/.+", llm):
        raise InputError(f"CITEDESK_LLM is {llm!r}. Set it to mock, openai/MODEL, anthropic/MODEL or ollama/MODEL.")
    timeout = setting("CITEDESK_LLM_TIMEOUT") or str(Settings.llm_timeout)
    if not re.fullmatch(r"\d+(\.\d+)?", timeout) or not float(timeout):
        raise InputError(f"CITEDESK_LLM_TIMEOUT is {timeout!r}. Set it to a number of seconds, such as 30.")
    default_home = user_data_path("citedesk") if INSTALLED else APP_ROOT
    return Settings(
        pack=str(pack or setting("CITEDESK_PACK") or "hr"),
        home=Path(home or setting("CITEDESK_HOME") or default_home).expanduser().resolve(),
        llm=llm,
        llm_base_url=setting("CITEDESK_LLM_BASE_URL"),
        llm_timeout=float(timeout),
        database_url=setting("CITEDESK_DATABASE_URL"),
        chroma_url=setting("CITEDESK_CHROMA_URL"),
        webhook_url=setting("CITEDESK_WEBHOOK_URL"),
        staff_email=setting("CITEDESK_STAFF_EMAIL"),
        slack_staff_channel=setting("CITEDESK_SLACK_STAFF_CHANNEL"),
        teams_staff_channel=setting("CITEDESK_TEAMS_STAFF_CHANNEL"),
    )


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the import of a client that the default install lacks."""
    try:
        yield
    except ImportError as error:
        install = f'pip install "citedesk[{extra}]"' if INSTALLED else f'pip install -e ".[{extra}]"'
        raise InputError(f"The client for {extra} is not installed. Run: {install}") from error
