"""Packs that the engine has never seen, made by init and asked through the one route."""

import re

import pytest
from table_files import xlsx_bytes

import crew_agents
from citedesk.schemas import Caller
from citedesk.setup.new_pack import TableChoice, create_pack

pytestmark = pytest.mark.slow

BOATYARD = {
    "storage.md": "# Winter storage\n\nWinter storage runs from 1 November to 31 March. "
    "Gas bottles must be removed before a boat is stored.",
    "warranty.html": "<h1>Warranty</h1><p>Engine repairs carry a warranty of 18 months from the day of collection.</p>",
    "crane.txt": "The crane lifts boats of up to 12 tonnes. A lift must be booked five days ahead.",
}
JOBS = [
    ["Boatyard work orders (synthetic)"],
    [],
    ["Customer ID", "Job No", "Trade", "Stage", "Quote", "Mobile"],
    ["C101", "JOB-0041", "Rigging", "Waiting for parts", "€1.250,00", "9876543210"],
    ["C102", "JOB-0042", "Engine", "Finished", "€480,50", "9876543211"],
    ["C101", "JOB-0043", "Engine", "Finished", "€2.019,50", "9876543212"],
    ["C103", "JOB-0044", "Paint", "Booked", "€300,00", "9876543213"],
    ["Total", None, None, None, "€4.050,00"],
]


@pytest.fixture
def asker(tmp_path, make_workspace, request):
    def open_desk(table, documents=()):
        pack = create_pack(tmp_path / "new", documents, TableChoice([table]))
        desk = crew_agents.Desk(make_workspace(pack.folder)).__enter__()
        request.addfinalizer(lambda: desk.__exit__(None, None, None))
        return lambda question, **who: crew_agents.ask(question, question[:40], desk=desk, **who)

    return open_desk


def figures(reply):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", reply.final_answer)]


def test_a_boatyard_made_of_data_only(asker, make_pack, tmp_path):
    (tmp_path / "jobs.xlsx").write_bytes(xlsx_bytes({"Read me": [["Exported weekly"]], "Jobs": JOBS}))
    ask = asker(tmp_path / "jobs.xlsx", [make_pack(BOATYARD, "drive")])

    policy = ask("How long is the warranty on engine repairs?")
    assert "18 months" in policy.final_answer
    assert policy.citations[0].source == "warranty.html"
    assert ask("Who painted the Mona Lisa?").outcome == "unknown"

    job = ask("What stage is job 41 at?")
    assert "Waiting for parts" in job.final_answer
    assert (job.record_id, job.citations[0].source) == ("JOB-0041", "jobs.xlsx")
    assert "4" in job.citations[0].locator
    assert 2500 in figures(ask("What is the total quote for Engine jobs?"))
    assert ask("What is the stage of JOB-0099?").outcome == "unknown"
    assert "9876543210" not in ask("What is the mobile on JOB-0041?").model_dump_json()

    customer = Caller(subject="C102", role="user", credential="key")
    assert "Finished" in ask("JOB-0042", caller=customer).final_answer
    assert "Booked" not in ask("JOB-0044", caller=customer).model_dump_json()
