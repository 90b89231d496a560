"""Schemathesis, as admin, over the whole OpenAPI spec. FUZZ_EXAMPLES=300 makes it a long run."""

import os

import pytest
import requests
import schemathesis
from access_desk import key_for, shop
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from api import create_app

pytestmark = pytest.mark.slow

SPEC = schemathesis.openapi.from_dict(create_app().openapi())
OPERATIONS = [result.ok() for result in SPEC.get_all_operations()]


@pytest.fixture(scope="module")
def admin(tmp_path_factory):
    with shop(tmp_path_factory.mktemp("shop")) as client:
        client.headers.update(key_for(client, "admin"))
        yield client


@pytest.mark.usefixtures("no_query")
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "5")))
@given(data=st.data())
def test_no_request_gets_a_server_error(admin, operation, data):
    case = data.draw(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    request = requests.Request(**case.as_transport_kwargs(base_url="http://localhost")).prepare()
    headers = {name: value for name, value in request.headers.items() if name.lower() == "content-type"}
    reply = admin.request(request.method, request.url, content=request.body, headers=headers)
    assert reply.status_code < 500, reply.text
