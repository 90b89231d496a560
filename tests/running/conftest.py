from contextlib import contextmanager
from types import SimpleNamespace
from uuid import uuid4

import pytest
from fastapi.testclient import TestClient
from small_desks import write_files

from api import create_app
from citedesk.auth.keys import create_key
from citedesk.storage.workspace import open_workspace

PEOPLE = """id,name,manager,country,email,salary
E1,Ana Sample,,UK,ana@example.org,51000
E2,Ben Sample,E1,India,ben@example.org,42000
E3,Cy Sample,E1,India,,39000
E4,Di Sample,E1,UK,di@example.org,40500
"""
FILES = {
    "pack.yaml": """
id: firm
records: {file: people.csv, id: id, manager: manager, names: [employee], fields: [name, manager, country, salary]}
documents: {readers: {managers: {managers: true}}}
governance: {requests_per_minute: 100000}
""",
    "people.csv": PEOPLE,
    "docs/leave.md": "# Annual leave\n\nStaff get 25 days of annual leave.",
    "docs/gratuity.md": "# Gratuity\n\nGratuity is paid after 5 years of service.",
    "docs/managers/awards.md": "# Spot awards\n\nThe budget for spot awards is 730 pounds a year.",
}
ROLES = {"E1": "user", "E2": "user", "E4": "user", "sam": "staff", "root": "admin"}


@contextmanager
def serving(folder, tokens):
    workspace = open_workspace(folder / "pack", folder / "home")
    tokens |= {name: create_key(workspace, role, name) for name, role in ROLES.items() if name not in tokens}
    with TestClient(create_app(workspace), "http://localhost") as client:

        def call(who, route, files=None, **body):
            method, path = route.split()
            headers = {"Authorization": f"Bearer {tokens.get(who, who)}"}
            return client.request(method, path, json=None if method == "GET" else body, files=files, headers=headers)

        yield SimpleNamespace(
            call=call,
            ask=lambda who, query: (
                call(who, "POST /ask", session_id=uuid4().hex, query=query).json() | {"trace_id": ""}
            ),
            set=lambda **values: call("root", "PATCH /settings", values=values),
            client=client,
            folder=folder,
            replica=lambda: serving(folder, tokens),
        )
    workspace.database.dispose()


@pytest.fixture(scope="module")
def firm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    write_files(folder / "pack", FILES)
    with serving(folder, {}) as running:
        yield running
