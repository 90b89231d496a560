"""Two replicas on PostgreSQL and a Chroma server."""

import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from servers import ChromaServer, DeskServer, PostgresServer, http

pytestmark = pytest.mark.slow

KITES = "On which day may kites be flown on the roof?"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replicas")
    with ExitStack() as stack:
        postgres, chroma = PostgresServer(), ChromaServer(folder / "chroma")
        stack.callback(shutil.rmtree, postgres.folder)
        stores = {"CITEDESK_DATABASE_URL": postgres.url, "CITEDESK_CHROMA_URL": chroma.url}
        one, two = (DeskServer("hr", folder / name, OMP_NUM_THREADS="1", **stores) for name in ("one", "two"))
        for together in ((postgres, chroma), (one, two)):  # the replicas race to migrate and to index
            for process in together:
                stack.callback(process.start().stop)
            for process in together:
                process.wait()
        admin = one.command("keys", "create", "--role", "admin", "--subject", "ops").stdout.strip()
        yield SimpleNamespace(one=one, two=two, postgres=postgres, chroma=chroma, admin=admin, folder=folder)


def put_kites(site, replica, day):
    content = f"# Kites\n\nKites may be flown on the roof only on {day}."
    assert replica.post("/add-document", site.admin, source_name="kites.md", content=content).status_code == 200


def test_one_conversation_continues_across_both(site):
    site.one.ask("What is the status of APP001?", "shared", site.admin)
    reply = site.two.ask("What was the escalation score for that application?", "shared", site.admin)
    assert reply["record_id"] == "APP001"


def test_a_change_on_one_is_what_the_other_answers_from_next(site):
    for day in ("Fridays", "Mondays"):
        put_kites(site, site.one, day)
        assert day in site.two.ask(KITES, token=site.admin)["final_answer"]
        assert site.two.ask(KITES, token=site.admin)["cached"]
    http.delete(f"{site.one.url}/documents/kites.md", headers={"Authorization": f"Bearer {site.admin}"})
    assert site.two.ask(KITES, token=site.admin)["outcome"] == "unknown"


def test_keys_and_tickets_are_shared(site):
    assert site.two.post("/ask", session_id="s", query="hello").status_code == 401
    assert site.one.post("/tickets", site.admin, session_id="s", query="Who waters the ferns?").is_success
    assert "ferns" in http.get(f"{site.two.url}/tickets", headers={"Authorization": f"Bearer {site.admin}"}).text


def test_the_report_counts_what_both_have_answered(site):
    def topics():
        report = http.get(f"{site.one.url}/report", headers={"Authorization": f"Bearer {site.admin}"}).json()
        return Counter({topic["name"]: topic["questions"] for topic in report["topics"]})

    before = topics()
    for replica in (site.one, site.two):
        replica.ask("What is the status of APP001?", token=site.admin)
    assert topics() - before == {"job_applications.csv": 2}


@pytest.mark.parametrize("store", ["postgres", "chroma"])
def test_while_a_store_is_down_it_says_503_and_then_recovers(site, store):
    put_kites(site, site.one, "Sundays")
    server = getattr(site, store)
    server.stop()
    try:
        reply = site.one.post("/ask", site.admin, session_id="s", query=KITES)
        assert (reply.status_code, "retry-after" in reply.headers) == (503, True)
        assert http.get(f"{site.one.url}/health").status_code == 200
        if store == "chroma":
            shutil.rmtree(site.folder / "chroma")  # it comes back empty
    finally:
        server.start().wait()
    for replica in (site.one, site.two):
        assert "Sundays" in replica.ask(KITES, token=site.admin)["final_answer"]


def test_a_backup_of_postgresql_restores_there_and_into_sqlite(site, tmp_path):
    put_kites(site, site.one, "Tuesdays")
    assert site.one.command("backup", tmp_path / "desk.zip").returncode == 0
    put_kites(site, site.one, "Saturdays")
    restored = site.one.command("restore", tmp_path / "desk.zip", "--replace")
    assert "Tuesdays" in site.two.ask(KITES, token=site.admin)["final_answer"]
    assert "Keys are as they were" in restored.stdout
    elsewhere = DeskServer("hr", tmp_path / "sqlite").command("restore", tmp_path / "desk.zip")
    assert "Before you let anyone in" in elsewhere.stdout


def test_killing_one_under_load_loses_no_conversation(site):
    failovers = []

    def say(replica, query, session):
        try:
            return replica.ask(query, session, site.admin)
        except httpx.TransportError:
            failovers.append(session)
            return site.two.ask(query, session, site.admin)

    def converse(number):
        record, session = f"APP{number % 2 + 1:03}", str(number)
        say(site.one, f"What is the status of {record}?", session)
        return say(site.two, "What was the escalation score for that application?", session)["record_id"] == record

    with ThreadPoolExecutor(3) as pool:
        conversations = [pool.submit(converse, number) for number in range(1, 7)]
        while not any(conversation.done() for conversation in conversations):
            time.sleep(0.01)
        site.one.kill()
        assert all(conversation.result() for conversation in conversations)
    assert failovers
