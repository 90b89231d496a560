"""A record table that follows the exports which an HR system drops in a source."""

from contextlib import closing

from citedesk.library.store import Library
from citedesk.records.store import record_store
from citedesk.sources.syncing import Sources


def export(days, rows=30):
    return "id,name,days\n" + "".join(f"E{row},Person {row},{days}\n" for row in range(rows))


def test_a_table_follows_its_source_under_the_usual_checks_and_is_no_document(make_pack, make_workspace):
    drop = make_pack({"staff-01.csv": export(19), "staff-02.csv": export(21)}, "drop")
    settings = f"""
documents: {{sources: [{{url: "file://{drop}", name: hr}}]}}
records: {{file: staff.csv, refresh_from: hr/staff-*.csv}}
"""
    workspace = make_workspace(make_pack({"pack.yaml": settings, "staff.csv": export(20)}))
    store = record_store(workspace).table()

    with closing(Library(workspace)) as library:

        def synced():
            problems = Sources(workspace, library).sync(if_due=False).problems
            return store.current().table.value(0, "days"), problems

        assert (synced(), store.current().origin, library.documents()) == ((21, []), "source", [])
        (drop / "staff-00.csv").write_text(export(22))
        assert synced() == (22, [])

        (drop / "staff-03.csv").write_text(export(23, rows=3))
        assert (synced(), "looks wrong" in store.problem) == ((22, []), True)
        store.accept(store.held)
        assert synced() == (23, [])

        for file in drop.iterdir():
            file.unlink()
        days, [problem] = synced()
        assert (days, "No file matches staff-*.csv" in problem) == (23, True)
