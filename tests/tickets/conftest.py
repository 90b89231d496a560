import time
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from small_desks import write_files

from api import create_app
from citedesk.auth.keys import create_key
from citedesk.storage.database import metadata
from citedesk.storage.workspace import open_workspace

FILES = {
    "pack.yaml": """
documents: {staff_folders: [private]}
records: {id: login, names: [employee], private_fields: [home_phone]}
widget: {visitors: true}
tickets: {confidential_staff: [hana]}
governance: {requests_per_minute: 100000}
boundaries: [{name: law, reply: Please ask a lawyer., when: [sue]}]
examples:
  - How many days of annual leave do staff get?
  - What does band one pay?
  - How many employees are in Sales?
""",
    "records.csv": """login,first_name,last_name,manager_name,team,work_email,home_phone
ana,Ana,Sample,Ben Example,Sales,ana@example.org,+44 20 7946 0001
ben,Ben,Example,,Stores,ben@example.org,+44 20 7946 0002
""",
    "docs/leave.md": "# Annual leave\n\nStaff get 25 days of annual leave.\n\n## Sickness\n\nReport sickness by ten.",
    "docs/private/pay.md": "# Pay bands\n\nBand one pays 100 pounds a day.",
}
ROLES = {"ana": "user", "ben": "user", "sam": "staff", "hana": "staff", "root": "admin"}


@pytest.fixture(scope="module")
def running_firm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    write_files(folder / "pack", FILES)
    workspace = open_workspace(folder / "pack", folder / "home")
    tokens = {name: create_key(workspace, role, name) for name, role in ROLES.items()}
    tokens["visitor"] = "visitor_" + "0" * 32
    with TestClient(create_app(workspace), "http://localhost") as client:

        def call(who, route, **body):
            method, path = route.split()
            headers = {"Authorization": f"Bearer {tokens[who]}"}
            return client.request(method, path, json=None if method == "GET" else body, headers=headers)

        def ask(who, query, session=None):
            return call(who, "POST /ask", session_id=session or str(time.time_ns()), query=query).json()

        yield SimpleNamespace(call=call, ask=ask, workspace=workspace, home=folder / "home")
    workspace.database.dispose()


@pytest.fixture
def firm(running_firm):
    """One desk for a module's tests, with nothing left of what the last one asked."""
    for name in ("tickets", "traces", "turns", "approved_answers", "record_reads", "calibrations"):
        running_firm.workspace.delete_rows(metadata.tables[name])
    return running_firm
