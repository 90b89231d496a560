import gc
import os
import shutil
import tempfile
from functools import partial
from unittest.mock import patch

import model_results
import pytest
from hypothesis import HealthCheck, settings

from citedesk.models import serving
from citedesk.queries.drafting import Sql
from citedesk.search import doubts, quoting
from citedesk.settings import load_settings
from citedesk.setup import examples, facts, labels
from citedesk.storage.database import DATABASE_FILE, open_database
from citedesk.storage.workspace import open_workspace

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Blank, not absent, so that a developer's .env cannot point the tests at a real store or a paid model.
for name in ("PACK", "LLM", "LLM_BASE_URL", "DATABASE_URL", "CHROMA_URL", "WEBHOOK_URL", "PUBLIC_URL", "OIDC_ISSUER"):
    os.environ[f"CITEDESK_{name}"] = ""
for name in ("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET", "SLACK_APP_TOKEN", "SLACK_STAFF_CHANNEL", "SMTP_URL"):
    os.environ[f"CITEDESK_{name}"] = ""
for name in ("TEAMS_APP_ID", "TEAMS_STAFF_CHANNEL", "STAFF_EMAIL"):
    os.environ[f"CITEDESK_{name}"] = ""
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # each worker has a core
os.environ.update(MOCK_LLM="", OPENAI_API_KEY="", ANTHROPIC_API_KEY="")
model_results.remember()


def pytest_configure(config):
    gc.disable()  # imports make millions of objects and no garbage
    if model_results.FOLDER not in os.environ:  # a worker gets it from the process that starts it
        folder = os.environ[model_results.FOLDER] = tempfile.mkdtemp(prefix="citedesk-results-")
        config.add_cleanup(partial(shutil.rmtree, folder))


def pytest_collection_finish():
    gc.freeze()
    gc.enable()


@pytest.fixture(scope="session", autouse=True)
def migrated_once(tmp_path_factory):
    """A new home gets a copy of one new database, in place of every migration again."""
    settings = load_settings(home=tmp_path_factory.mktemp("migrated"))
    settings.state_folder.mkdir()
    open_database(settings).dispose()

    def open_a_copy(wanted):
        if not (wanted.database_url or (wanted.state_folder / DATABASE_FILE).exists()):
            shutil.copy(settings.state_folder / DATABASE_FILE, wanted.state_folder)
        return open_database(wanted)

    with patch("citedesk.storage.workspace.open_database", open_a_copy):
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEDESK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def headers_as_they_are(request, monkeypatch):
    """To label a table or write examples takes the model seconds, so it is done only for tests with `labelling`."""
    if "labelling" not in request.fixturenames:
        monkeypatch.setattr(labels, "spelt_out", lambda *_: {})
        monkeypatch.setattr(examples, "question_for", lambda passage: None)
        monkeypatch.setattr(labels, "rows_are_people", lambda *_: False)
        monkeypatch.setattr(facts, "likeliest", lambda *_: ("other", 1.0))


@pytest.fixture
def labelling():
    pass


@pytest.fixture(autouse=True)
def one_reader(request, monkeypatch):
    """A doubt takes the instruction model seconds. Unless a test asks for `second_reader`, it goes mildly along."""

    def going_along(findings):
        likeliest = quoting.likeliest_sentences(findings.excerpts)[0]
        return 0.25, {(likeliest.excerpt, likeliest.anchor): 0.75}

    if "second_reader" not in request.fixturenames:
        monkeypatch.setattr(doubts, "_second_reading", going_along)


@pytest.fixture
def second_reader():
    pass


@pytest.fixture
def no_query(monkeypatch):
    """For a test whose stray question would have the instruction model draft SQL for seconds: it finds none."""
    fill = serving._filled
    monkeypatch.setattr(serving, "_filled", lambda form, *asked: None if form is Sql else fill(form, *asked))


@pytest.fixture
def make_pack(tmp_path):
    """make_pack({"leave.md": "...", "pack.yaml": "..."}) writes a pack and returns its folder."""

    def make(files, name="pack"):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return make


@pytest.fixture
def make_workspace(home):
    opened = []

    def make(pack="hr"):
        opened.append(open_workspace(pack, home))
        return opened[-1]

    yield make
    for workspace in opened:
        workspace.database.dispose()
