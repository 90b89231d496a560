import json
import os
import subprocess
import sys
import zipfile

import pytest
from servers import ROOT, free_port
from typer.testing import CliRunner

import cli

pytestmark = pytest.mark.slow


def run(*command, **options):
    return subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize(("pack", "tasks"), [("hr", range(1, 17)), ("clinic", (1, 2, 6))])
def test_the_demos_pass(monkeypatch, pack, tasks):
    monkeypatch.setattr(cli, "DEMOS", {number: cli.DEMOS[number] for number in tasks})
    result = CliRunner().invoke(cli.app, ["demo", "--pack", pack], catch_exceptions=False)
    assert (result.exit_code, result.stdout.count(" pass ")) == (0, len(tasks)), result.stdout


def test_chat_holds_a_conversation():
    lines = "What is the status of APP001?\n\nWhat was the escalation score for that application?\nexit\n"
    result = CliRunner().invoke(cli.app, ["chat"], input=lines, catch_exceptions=False)
    assert result.stdout.count("Source: job_applications.csv") == 2


def test_help_loads_nothing_heavy():
    imported = run("-X", "importtime", ROOT / "cli.py", "--help").stderr
    assert " typer\n" in imported
    assert [name for name in ("sqlalchemy", "numpy", "crewai", "torch", "fastapi") if f" {name}\n" in imported] == []


@pytest.mark.parametrize(
    ("question", "files", "message"),
    [
        (" ", {"a.md": "Text."}, "question is empty"),
        ("Why?", None, "There is no folder"),
        ("Why?", {}, "holds no documents"),
        ("Why?", {"pack.yaml": "title: [unclosed"}, "pack.yaml, line 1"),
    ],
)
def test_bad_input_gets_one_clear_message(make_pack, tmp_path, monkeypatch, capsys, question, files, message):
    pack = tmp_path / "nowhere" if files is None else make_pack(files)
    monkeypatch.setattr(sys, "argv", ["citedesk", "ask", question, "--pack", str(pack)])
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_uvicorn_on_a_missing_folder_shows_no_traceback(monkeypatch):
    monkeypatch.setenv("CITEDESK_PACK", "nowhere")
    result = run("-m", "uvicorn", "api:app", "--port", free_port(), cwd=ROOT)
    assert result.returncode and "There is no folder nowhere" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_wheel_answers_outside_the_checkout(tmp_path):
    assert run("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT).returncode == 0
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    assert {path.name.partition("-")[0] for path in (tmp_path / "site").iterdir()} == {"citedesk"}
    assert {path.name for path in ROOT.glob("*.py")} - {"test_websocket.py"} == {
        path.name for path in tmp_path.glob("site/citedesk/app/*.py")
    }
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "CITEDESK_HOME": "", "XDG_DATA_HOME": str(tmp_path)}
    launch = "from citedesk.launcher import main; main()"
    result = run("-c", launch, "ask", "How much is the referral bonus?", "--json", cwd=tmp_path, env=env)
    assert json.loads(result.stdout)["citations"][0]["source"] == "06_referral_bonus.txt"
    assert sys.platform != "linux" or (tmp_path / "citedesk/logs/requests.jsonl").is_file()
