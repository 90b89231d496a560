"""One real server on the embedded stores: with no network, beside commands, under load, and killed."""

import itertools
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from servers import DeskServer, free_port, http
from websockets.sync.client import connect

from citedesk.library.store import Library
from citedesk.schemas import LOCAL_ADMIN
from citedesk.storage.workspace import open_workspace
from rag_core import Retriever
from session_memory import SessionMemory

pytestmark = pytest.mark.slow

NOTICE = "What is the notice period for confirmed employees?"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def server(folder):
    workspace = open_workspace("hr", folder / "home")
    with closing(Library(workspace)) as library:
        Retriever(workspace, library).warm_up()  # the models are on disk from here on
    (folder / "watch").mkdir()
    (folder / "watch/sitecustomize.py").write_text(
        "import sys\n"
        "def watch(event, arguments):\n"
        "    if event == 'socket.getaddrinfo' and arguments[0] != '127.0.0.1' or (\n"
        "        event == 'socket.connect' and isinstance(arguments[1], tuple)):\n"
        "        print('NETWORK', arguments, file=sys.stderr, flush=True)\n"
        "        raise OSError('no network')\n"
        "sys.addaudithook(watch)\n"
    )
    settings = {"PYTHONPATH": folder / "watch", "XDG_DATA_HOME": folder / "data"}
    settings["HF_ENDPOINT"] = f"http://127.0.0.1:{free_port()}"
    server = DeskServer("hr", folder / "home", **{name: str(value) for name, value in settings.items()})
    yield server.start().wait()
    server.stop()


def test_it_answers_without_touching_the_network_or_the_data_folder(server, folder):
    assert server.ask(NOTICE)["outcome"] == "answered"
    assert "NETWORK" not in server.output()
    assert [path for path in folder.glob("data/**/*") if path.is_file()] == []


def test_commands_go_through_the_running_server(server):
    server.ask(NOTICE)
    assert json.loads(server.command("ask", NOTICE, "--json").stdout)["cached"]
    assert server.command("sync").stdout == "0 documents indexed, 0 removed.\n"


def test_32_callers_get_their_own_answers_while_documents_come_and_go(server, folder):
    log = folder / "home/logs/requests.jsonl"

    def caller(number):
        record = f"APP{number:03}"
        again = "What was the escalation score for that application?" if number <= 2 else f"Status of {record}?"
        queries = [f"What is the status of {record}?", again]  # few follow up, as that takes the model seconds
        queries += [NOTICE] * (number % 4 < 2)
        if number % 2:
            replies = [server.ask(query, record) for query in queries]
        else:
            with connect(f"ws{server.url[4:]}/ws/chat", proxy=None, open_timeout=60) as chat:
                frames = (json.dumps({"session_id": record, "query": query}) for query in queries)
                replies = [chat.send(frame) or json.loads(chat.recv(180)) for frame in frames]
        assert [reply["record_id"] for reply in replies[:2]] == [record, record]
        assert all(reply["citations"][0]["source"] == "05_notice_period.txt" for reply in replies[2:])
        return [reply["trace_id"] for reply in replies]

    with ThreadPoolExecutor(32) as pool:
        callers = [pool.submit(caller, number) for number in range(1, 33)]
        while not all(future.done() for future in callers):
            assert server.post("/add-document", source_name="kites.md", content="Kites fly on Fridays.").is_success
            assert http.delete(f"{server.url}/documents/kites.md").is_success
            time.sleep(1)
    logged = [json.loads(line)["trace_id"] for line in log.read_text().splitlines()]
    assert {logged.count(trace_id) for future in callers for trace_id in future.result()} == {1}


def test_what_was_acknowledged_survives_kill_9(server, folder):
    moments, numbers = random.Random(9), itertools.count()
    done = {"document": [], "turn": [], "ticket": [], "answer": []}
    requests = {
        "document": lambda n: server.post("/add-document", source_name=f"{n}.md", content=f"Locker {n} is blue."),
        "turn": lambda n: server.post("/ask", session_id=str(n), query="hello"),
        "ticket": lambda n: server.post("/tickets", session_id="t", query=f"Who waters fern {n}?"),
        "answer": lambda n: server.post("/answers", question=f"Who owns desk {n}?", answer=f"Team {n} does."),
    }

    def write(kind):
        with suppress(httpx.TransportError):
            for number in itertools.islice(numbers, 40):
                assert requests[kind](number).is_success
                done[kind].append(number)

    with ThreadPoolExecutor(4) as pool:
        writers = {kind: pool.submit(write, kind) for kind in done}
        while not all(done[kind] or writer.done() for kind, writer in writers.items()):
            time.sleep(0.01)
        time.sleep(moments.uniform(0, 0.3))
        server.kill()
    assert [writer.result() for writer in writers.values()] == [None] * 4
    server.start().wait()

    documents = {d["source"]: d["passages"] for d in http.get(f"{server.url}/documents").json()["documents"]}
    assert {f"{number}.md" for number in done["document"]} <= documents.keys()
    assert all(documents.values())
    tickets, answers = (http.get(f"{server.url}/{name}").text for name in ("tickets", "answers"))
    assert all(f"fern {number}?" in tickets for number in done["ticket"])
    assert all(f"desk {number}?" in answers for number in done["answer"])
    memory = SessionMemory(open_workspace("hr", folder / "home"))
    assert all(memory.history(LOCAL_ADMIN, str(number)).messages for number in done["turn"])
    assert server.ask(NOTICE)["outcome"] == "answered"


def test_a_key_survives_kill_9_and_a_live_backup_holds_everything(server, folder):
    server.post("/add-document", source_name="kites.md", content="# Kites\n\nKites may be flown only on Fridays.")
    token = server.command("keys", "create", "--role", "staff", "--subject", "sam").stdout.strip()
    server.ask("What is the status of APP001?", "kept", token)
    assert server.command("backup", folder / "desk.zip").returncode == 0
    server.kill()
    assert "sam" in server.command("keys", "list").stdout

    elsewhere = DeskServer("hr", folder / "new-home")
    assert elsewhere.command("restore", folder / "desk.zip").returncode == 0
    assert "--replace" in elsewhere.command("restore", folder / "desk.zip").stderr

    from citedesk.auth.keys import caller_for
    from crew_agents import Desk, ask

    with Desk(open_workspace("hr", folder / "new-home")) as desk:
        sam = caller_for(desk.workspace, token)
        follow_up = ask("What was the escalation score for that application?", "kept", caller=sam, desk=desk)
        assert follow_up.record_id == "APP001"
        assert "Fridays" in ask("On which day may kites be flown?", caller=sam, desk=desk).final_answer
