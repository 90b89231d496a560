import copy
import os
from functools import lru_cache

import pytest
from hypothesis import HealthCheck, settings

from citedesk.models import embedder, scorers
from citedesk.search import doubts, quoting, reading
from citedesk.setup import examples, facts, labels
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


def _once_for_each_input(model):
    results = {}

    def run(*arguments):
        key = repr(arguments)
        if key not in results:
            results[key] = model(*arguments)
        return copy.deepcopy(results[key])

    return run


# The models are real, but many tests index the same pack and ask it the same, and a model's result never changes.
_SCORERS = [
    "fine_embed",
    "multilingual_embed",
    "spans",
    "likelihoods",
    "log_odds_of_yes",
]
for module, names in ((embedder, ["embed"]), (scorers, _SCORERS)):
    for name in names:
        setattr(module, name, _once_for_each_input(getattr(module, name)))
reading.read = lru_cache(maxsize=512)(reading.read)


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
        monkeypatch.setattr(facts, "_picked", lambda *_: {})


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
        monkeypatch.setattr(doubts, "_is_on_topic", lambda _: False)


@pytest.fixture
def second_reader():
    pass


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
