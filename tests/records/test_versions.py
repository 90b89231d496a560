"""A file that looks wrong waits, and every version has a way back."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from typer.testing import CliRunner

import cli
from citedesk.errors import ConflictError
from citedesk.records.listed_people import has_left
from citedesk.records.store import record_store
from citedesk.records.versions import KEPT_VERSIONS
from citedesk.storage.workspace import open_workspace

PACK = "people: {left_when: {}}\nrecords: {}"
FAULTS = {"strangers": "leaves out 12", "errors": "#REF!", "short": "2 rows in place of", "words": "no longer holds"}


def table(days, fault=None, has_the_newcomer=False):
    cell = {"errors": "#REF!", "words": "see HR"}.get(fault, days)
    count = 2 if fault == "short" else 12 + has_the_newcomer
    rows = (f"{'X' if fault == 'strangers' else 'E'}{number},{cell},{days}\n" for number in range(count))
    return f"id,balance,edition\n{''.join(rows)}".encode()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_doubtful_file_waits_until_it_is_accepted_and_can_be_undone(make_pack, make_workspace, fault):
    def records(*arguments):
        return CliRunner().invoke(cli.app, ["records", "--pack", str(folder), *arguments]).stdout

    folder = make_pack({"pack.yaml": PACK, "records.csv": table(5)})
    records()
    (folder / "records.csv").write_bytes(table(6, fault))
    assert "In use: version 1" in (held := records()) and FAULTS[fault] in held
    assert "In use: version 2" in records("--accept")
    records("--restore", "1")
    assert record_store(make_workspace(folder)).table().current().table.value(0, "balance") == 5


class Tables(RuleBasedStateMachine):
    """Two replicas, against a list of the versions that were good or confirmed."""

    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        (self.folder / "pack.yaml").write_text(PACK)
        (self.folder / "records.csv").write_bytes(table(0))
        self.replicas = [open_workspace(self.folder, self.folder / "home") for _ in range(2)]
        self.used, self.waiting, self.count = [(0, False)], None, 0

    def store(self, replica):
        return record_store(self.replicas[replica]).table()

    def fresh(self, fault, has_the_newcomer):
        self.count += 1
        return (self.count, has_the_newcomer), table(self.count, fault, has_the_newcomer)

    @rule(fault=st.sampled_from([None, *FAULTS]), has_the_newcomer=st.booleans())
    def save_over_the_file(self, fault, has_the_newcomer):
        version, content = self.fresh(fault, has_the_newcomer)
        (self.folder / "next").write_bytes(content)
        (self.folder / "next").replace(self.folder / "records.csv")
        self.used += [] if fault else [version]
        self.waiting = fault and (version, fault)

    @rule(replica=st.integers(0, 1), fault=st.sampled_from([None, *FAULTS]), has_the_newcomer=st.booleans())
    def upload(self, replica, fault, has_the_newcomer):
        version, content = self.fresh(fault, has_the_newcomer)
        if fault:
            with pytest.raises(ConflictError):
                self.store(replica).upload("new.csv", content)
        else:
            self.store(replica).upload("new.csv", content)
            self.used, self.waiting = [*self.used, version], None

    @precondition(lambda self: self.waiting)
    @rule(replica=st.integers(0, 1))
    def accept_and_regret(self, replica):
        self.store(replica).accept(self.store(1 - replica).held)
        assert self.store(1 - replica).current().table.value(0, "edition") == self.waiting[0][0]
        self.store(1 - replica).go_back(len(self.used))
        self.used, self.waiting = [*self.used, None, self.used[-1]], None

    @precondition(lambda self: len(self.used) > 1)
    @rule(replica=st.integers(0, 1), data=st.data())
    def go_back(self, replica, data):
        kept = [earlier.version for earlier in self.store(replica).earlier()]
        assert kept == list(range(len(self.used) - 1, 0, -1))[:KEPT_VERSIONS]
        version = data.draw(st.sampled_from([number for number in kept if self.used[number - 1]]))
        self.store(replica).go_back(version)
        self.used, self.waiting = [*self.used, self.used[version - 1]], None

    @rule(replica=st.integers(0, 1))
    def restart(self, replica):
        self.replicas[replica].database.dispose()
        self.replicas[replica] = open_workspace(self.folder, self.folder / "home")

    @invariant()
    def both_use_the_last_version_that_was_good_or_chosen(self):
        edition, has_the_newcomer = self.used[-1]
        for replica, workspace in enumerate(self.replicas):
            assert self.store(replica).current().table.value(0, "edition") == edition
            assert bool(self.store(replica).held) == bool(self.waiting)
            assert not has_left(workspace, "E5")
            if any(version and version[1] for version in self.used):
                assert has_left(workspace, "E12") != has_the_newcomer

    def teardown(self):
        for workspace in self.replicas:
            workspace.database.dispose()
        self.scratch.cleanup()


TestTables = Tables.TestCase
TestTables.settings = settings(max_examples=4, stateful_step_count=16)
