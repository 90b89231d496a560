"""Cases against policies. /review stores nothing, so any caller may use it; saved cases are for staff."""

import json
from contextlib import suppress
from datetime import date
from typing import Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from citedesk.errors import InputError
from citedesk.rules import saved
from citedesk.rules.case_files import parse_case, without_repeats
from citedesk.rules.catalogue import find_policy, policies_for
from citedesk.rules.graph import mermaid
from citedesk.rules.identity import number_of
from citedesk.rules.policy import Criterion, Kind, Policy, Scalar
from citedesk.rules.policy_files import parse_policy
from citedesk.rules.review import Review, review_case
from citedesk.safety.metering import metered
from citedesk.schemas import Caller, Strict
from citedesk.storage.database import leave_no_copy
from citedesk.storage.workspace import Workspace
from citedesk.web.dependencies import CallerDep, StaffDep, WorkspaceDep

router = APIRouter(tags=["rules"])

_EXAMPLE: dict[str, Any] = {
    "policy": {
        "id": "example",
        "title": "Example policy",
        "rule": {"all": [{"id": "E1", "text": "Aged 18 or over", "fact": "age", "at_least": 18}]},
    },
    "case": {"facts": {"age": 44}},
}


class ReviewRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_EXAMPLE]})

    policy: str | dict[str, Any] | None = Field(
        default=None, description="An id from GET /policies, or a whole policy. Not needed if the pack has only one."
    )
    case: str | dict[str, Any] = Field(
        description="A note, a FHIR R4 bundle, or an object with patient, facts, note, bundle, files or confirmed."
    )
    as_of: date | None = Field(
        default=None, description="The day on which ages and recency are judged. Default: today."
    )


class CaseRequest(Strict):
    policy: str | None = Field(default=None, description="An id from GET /policies.")
    case: dict[str, Any] = Field(description="An object as for POST /review.", examples=[{"facts": {"age": 44}}])
    as_of: date | None = None
    request: str = Field(default="", max_length=200, description="What is asked for, such as a drug.")


class CaseChange(CaseRequest):
    revision: int = Field(ge=1, le=2**31 - 2, description="Of the case as it was read.")


class Signature(Strict):
    revision: int = Field(ge=1, le=2**31 - 2, description="Of the case whose draft the signer has read.")


class FactForm(BaseModel):
    name: str
    label: str
    kind: Kind
    question: str
    unit: str | None
    takes_a_date: bool
    choices: list[Scalar] = Field(description="For text and sets, the values that the policy names.")


class PolicyForm(BaseModel):
    id: str
    title: str
    notice: str
    criteria: list[Criterion]
    facts: list[FactForm]
    mermaid: str


async def _no_repeated_keys(request: Request) -> None:
    with suppress(ValueError, RecursionError):  # FastAPI reports JSON that is not valid
        await run_in_threadpool(json.loads, await request.body(), object_pairs_hook=without_repeats)


@router.post("/review", dependencies=[Depends(_no_repeated_keys)])
def review(request: ReviewRequest, workspace: WorkspaceDep, caller: CallerDep) -> Review:
    """Checks a case against a policy and returns a draft for a person to sign."""
    named, known = request.policy, policies_for(workspace, caller)
    policy = parse_policy(named) if isinstance(named, dict) else find_policy(workspace.pack, named, known)
    with metered(workspace):
        return review_case(policy, parse_case(request.case, policy, request.as_of))


@router.get("/policies")
def policies(workspace: WorkspaceDep, caller: CallerDep) -> list[PolicyForm]:
    """The pack's policies, each with what a case form needs and its graph."""
    return [_form(policy) for policy in policies_for(workspace, caller).values()]


@router.get("/cases")
def saved_cases(workspace: WorkspaceDep, _: StaffDep) -> list[saved.ListedCase]:
    return saved.listing(workspace)


@router.post("/cases", status_code=201, dependencies=[Depends(_no_repeated_keys)])
def save_case(request: CaseRequest, workspace: WorkspaceDep, caller: StaffDep) -> saved.SavedCase:
    """Checks a case and keeps it, with its review."""
    return saved.add(workspace, _checked(request, workspace, caller))


@router.get("/cases/{case_id}")
def saved_case(case_id: str, workspace: WorkspaceDep, _: StaffDep) -> saved.SavedCase:
    return saved.find(workspace, case_id)


@router.put("/cases/{case_id}", dependencies=[Depends(_no_repeated_keys)])
def change_case(case_id: str, request: CaseChange, workspace: WorkspaceDep, caller: StaffDep) -> saved.SavedCase:
    """Replaces a case that is not signed, and checks it again."""
    return saved.change(workspace, case_id, request.revision, _checked(request, workspace, caller))


@router.post("/cases/{case_id}/signature")
def sign_case(case_id: str, request: Signature, workspace: WorkspaceDep, caller: StaffDep) -> saved.SavedCase:
    """Puts the caller's name to the draft, which must be of today."""
    return saved.sign(workspace, case_id, request.revision, caller.subject)


@router.delete("/cases/{case_id}", status_code=204)
def delete_case(case_id: str, workspace: WorkspaceDep, _: StaffDep) -> None:
    saved.delete(workspace, case_id)
    leave_no_copy(workspace.database)


def _checked(request: CaseRequest, workspace: Workspace, caller: Caller) -> saved.Checked:
    policy = find_policy(workspace.pack, request.policy, policies_for(workspace, caller))
    with metered(workspace):
        case = parse_case(request.case, policy, request.as_of)
    if not (number := number_of(case.identities)):
        raise InputError("A saved case needs the patient's number, by which it can be found and erased. Fill that in.")
    given = request.model_dump(include={"request", "case", "as_of"})
    return saved.Checked(subject=number, review=review_case(policy, case), **given)


def _form(policy: Policy) -> PolicyForm:
    facts = [
        FactForm(
            name=fact.name,
            label=fact.label,
            kind=fact.kind,
            question=fact.question(),
            unit=fact.unit,
            takes_a_date=fact.needs_a_date,
            choices=fact.terms if fact.kind in ("text", "set") else [],
        )
        for fact in policy.facts.values()
    ]
    return PolicyForm(
        id=policy.id,
        title=policy.title,
        notice=policy.notice,
        criteria=policy.criteria,
        facts=facts,
        mermaid=mermaid(policy),
    )
