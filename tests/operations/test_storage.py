import random
import subprocess
import sys
import time
import zipfile

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient
from servers import ROOT

from api import create_app
from citedesk.admin.backups import restore_backup, write_backup
from citedesk.errors import InputError
from citedesk.library.rows import DocumentRows
from citedesk.storage import conversations

WRITER = """
import itertools, sys, numpy
from citedesk.library.audiences import Audiences
from citedesk.library.filing import Filing
from citedesk.library.history import Version
from citedesk.library.passages import Prepared
from citedesk.library.rows import DocumentRows
from citedesk.library.passages import Passage
from citedesk.storage.workspace import open_workspace
workspace = open_workspace("hr", sys.argv[1])
filing = Filing(workspace, DocumentRows(workspace), Audiences(workspace))
for n in itertools.islice(itertools.count(int(sys.argv[2])), 5000):
    passages = [Passage(source="a.md", position=p, locator="", text=str(n)) for p in range(50)]
    filing.file(Version("a.md", "ready", "upload"), b"", Prepared(passages, list(numpy.ones((50, 384))), title=str(n)))
    print(n, flush=True)
"""


@pytest.mark.slow
def test_a_replacement_killed_at_random_points_is_whole_or_absent(home, make_workspace):
    moments, rows = random.Random(3), DocumentRows(make_workspace())
    for first in range(0, 30_000, 10_000):
        with subprocess.Popen([sys.executable, "-c", WRITER, home, str(first)], stdout=-1, cwd=ROOT) as writer:
            said = writer.stdout.readline()
            time.sleep(moments.uniform(0, 0.1))
            writer.kill()
            acknowledged = int((said + writer.stdout.read()).split()[-1])
        row = rows.history("a.md").latest
        assert int(row.title) in (acknowledged, acknowledged + 1)
        assert [passage.text for passage in rows.passages(row.edition)] == [row.title] * 50


@pytest.mark.slow
def test_a_full_disk_gives_an_error_and_changes_nothing(make_pack, make_workspace):
    workspace = make_workspace(make_pack({"leave.md": "# Leave\n\nStaff get 25 days of annual leave."}))
    large = "Staff get 30 days." + "\n" * 500_000
    pages = {"limit": 1}  # SQLite takes a lower limit as "no larger than now", and then fails as on a full disk
    with TestClient(create_app(workspace), "http://localhost", client=("127.0.0.1", 1)) as client:
        sa.event.listen(
            workspace.database, "checkout", lambda db, *_: db.execute(f"PRAGMA max_page_count={pages['limit']}")
        )
        reply = client.post("/add-document", json={"source_name": "leave.md", "content": large})
        assert (reply.status_code, "disk is full" in reply.json()["detail"]) == (503, True)
        pages["limit"] = 10**9
        answer = client.post("/ask", json={"session_id": "s", "query": "How many days of annual leave do staff get?"})
        assert "25 days" in answer.json()["final_answer"]


def test_a_database_from_a_newer_release_is_refused(make_workspace):
    with make_workspace().database.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="Upgrade citedesk"):
        make_workspace()


def test_a_backup_holds_one_pack_and_a_bad_one_changes_nothing(make_workspace, tmp_path):
    hr, clinic = make_workspace("hr"), make_workspace("clinic")
    for workspace in (hr, clinic):
        conversations.append(workspace, workspace.pack.id, "sam", conversations.Turn("q", "a", {"tools": []}))
    assert write_backup(hr, tmp_path / "hr.zip") == 1
    with pytest.raises(InputError, match="exists already"):
        write_backup(hr, tmp_path / "hr.zip")
    with pytest.raises(InputError, match="backup of the pack hr"):
        restore_backup(clinic, tmp_path / "hr.zip", replace=False)
    with zipfile.ZipFile(tmp_path / "hr.zip") as whole, zipfile.ZipFile(tmp_path / "torn.zip", "w") as torn:
        for name in whole.namelist():
            torn.writestr(name, whole.read(name)[: 20 if name == "turns.jsonl" else None])
    with pytest.raises(InputError, match="damaged"):
        restore_backup(hr, tmp_path / "torn.zip", replace=True)
    assert len(conversations.load(hr, "hr")) == 1
    assert restore_backup(hr, tmp_path / "hr.zip", replace=True).rows == 1
    assert conversations.load(hr, "hr") == conversations.load(clinic, "clinic") != []
