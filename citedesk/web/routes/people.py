"""Who has access: listing, inviting, changing roles, revoking and forgetting."""

from contextlib import nullcontext
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Query, Request, Response
from pydantic import AfterValidator, BaseModel, Field

from citedesk import mail
from citedesk.admin import retention
from citedesk.admin.invitations import Invitation, contacts_of, invite, link_for, still_here
from citedesk.admin.people import People, list_people
from citedesk.auth import keys
from citedesk.auth.origins import checked_address, public_url
from citedesk.errors import ConflictError, InputError
from citedesk.schemas import Caller, Role
from citedesk.tickets.askers import name_of
from citedesk.web.dependencies import AdminDep, StaffDep, WorkspaceDep
from citedesk.web.routes.sign_in import set_cookie

router = APIRouter(tags=["access"])

Subject = Annotated[str, AfterValidator(keys.checked_subject)]


class Someone(BaseModel):
    subject: Subject


class Access(Someone):
    role: Role


class Invite(BaseModel):
    subjects: list[Subject] | None = Field(max_length=5000, min_length=1, description="Null is all who have not left.")
    role: Role = "user"
    way: Literal["link", "email", "card"] = "link"
    only_without_email: bool = Field(default=False, description="Of everyone, those who have no address.")
    days: int = Field(default=7, ge=1, le=365)
    address: str | None = Field(
        default=None, max_length=200, description="By default CITEDESK_PUBLIC_URL, or this one."
    )


class Invited(Invitation):
    qr_code: str | None = Field(default=None, description="Of a card, as the data URI of an SVG picture.")


@router.get("/people")
def people(workspace: WorkspaceDep, _: AdminDep, q: Annotated[str, Query(max_length=200)] = "") -> People:
    return list_people(workspace, q.strip())


@router.get("/people/names")
def names_of_staff(workspace: WorkspaceDep, _: StaffDep) -> dict[str, str]:
    return {key.subject: name_of(workspace, key.subject) for key in keys.list_keys(workspace) if key.role != "user"}


@router.post("/people/first-admin")
def become_admin(
    body: Someone, request: Request, response: Response, workspace: WorkspaceDep, admin: AdminDep
) -> dict[str, str]:
    """For the person at the desk's machine, who stays signed in. The link signs them in again, and does not expire."""
    if not admin.local:
        raise ConflictError("This desk has an admin already. Invite another one.")
    token = keys.create_key(workspace, "admin", body.subject, kind="invitation")
    set_cookie(request, response, workspace, keys.sign_in(workspace, token))
    return {"link": link_for(_address(request), token)}


@router.post("/people/invitations")
def invite_people(body: Invite, request: Request, workspace: WorkspaceDep, admin: AdminDep) -> list[Invited]:
    """A card's link works once, and the browser that opens it stays signed in."""
    _stay_in(admin)
    if body.subjects is None and body.role != "user":
        raise InputError("Everyone at once can only be invited to ask. Name those who are to be staff.")
    address = checked_address(body.address, "The address") if body.address else _address(request)
    subjects, is_a_card = body.subjects or still_here(workspace, None)[0], body.way == "card"
    if body.only_without_email:
        reachable = {subject for subject, person in contacts_of(workspace).items() if person.email}
        if not (subjects := [subject for subject in subjects if subject not in reachable]):
            raise InputError("The table has an e-mail address for everyone, so nobody was invited.")
    with mail.mailer() if body.way == "email" else nullcontext() as send_to:
        kind: keys.Kind = "card" if is_a_card else "invitation"
        made = list(invite(workspace, subjects, address, body.days, role=body.role, kind=kind, send_to=send_to))
    codes = [segno.make(one.link).svg_data_uri(scale=4, light="white") if is_a_card else None for one in made]
    return [Invited(**dict(one), qr_code=code) for one, code in zip(made, codes, strict=True)]


@router.post("/people/keys")
def make_key(body: Access, workspace: WorkspaceDep, admin: AdminDep) -> dict[str, str]:
    """For a program. It is shown once."""
    _stay_in(admin)
    return {"key": keys.create_key(workspace, body.role, body.subject)}


@router.put("/people/role")
def set_role(body: Access, workspace: WorkspaceDep, admin: AdminDep) -> Access:
    """Of all their keys and sign-ins, at once. A provider gives its own role again at their next sign-in."""
    keys.set_role(workspace, _another(body, admin), body.role)
    return body


@router.post("/people/revoke")
def revoke(body: Someone, workspace: WorkspaceDep, admin: AdminDep) -> dict[str, int]:
    return {"revoked": keys.forget(workspace, _another(body, admin))}


@router.post("/people/forget")
def forget(body: Someone, workspace: WorkspaceDep, admin: AdminDep) -> dict[str, int]:
    """As citedesk forget. Their rows in the tables stay."""
    return retention.forget(workspace, _another(body, admin))


def _address(request: Request) -> str:
    return public_url() or str(request.base_url).rstrip("/")


def _stay_in(admin: Caller) -> None:
    if admin.local:
        raise ConflictError("Once anyone has access, everyone must sign in. Make yourself the admin first.")


def _another(who: Someone, admin: Caller) -> str:
    if who.subject.casefold() == admin.subject.casefold():
        raise InputError("You cannot change your own access, as the desk must keep an admin. Ask another one.")
    return who.subject
