"""A pack's files on disk, and one router behind a signed-in caller."""

from fastapi import FastAPI
from fastapi.testclient import TestClient

from citedesk.schemas import Caller


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def router_client(router, subject, workspace, role="staff"):
    app = FastAPI()
    app.state.workspace = workspace
    app.include_router(router)

    @app.middleware("http")
    async def sign_in(request, call_next):
        request.state.caller = Caller(subject=subject, role=role)
        return await call_next(request)

    return TestClient(app)
