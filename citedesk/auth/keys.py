"""Keys, invitations and browser sign-ins. Only a token's hash is stored, and every use reads the database."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from citedesk.errors import InputError, NotFoundError, UnauthorizedError
from citedesk.schemas import LOCAL_ADMIN, Caller, Role
from citedesk.storage.database import UtcDateTime, metadata, now, upsert
from citedesk.storage.traces import EVALUATION_SUBJECT
from citedesk.storage.workspace import Workspace

Kind = Literal["key", "invitation", "oidc", "browser", "card", "phone"]  # a card is traded once, for a phone's
SIGN_IN_LIFETIME = timedelta(hours=12)
PHONE_LIFETIME = timedelta(days=180)
MAX_SUBJECT_CHARS = 200

credentials = sa.Table(
    "credentials",
    metadata,
    sa.Column("pack", sa.String, primary_key=True),
    sa.Column("token_hash", sa.String, primary_key=True),
    sa.Column("id", sa.String, nullable=False),  # a browser's sign-in has the id of the key that opened it
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("subject", sa.String, nullable=False),
    sa.Column("role", sa.String, nullable=False),
    sa.Column("created", UtcDateTime, nullable=False),
    sa.Column("expires", UtcDateTime),
)
# Never deleted, so that revoking the last key does not make every local process an admin again.
locked_packs = sa.Table("locked_packs", metadata, sa.Column("pack", sa.String, primary_key=True))

_live = sa.select(credentials).where(
    credentials.c.pack == sa.bindparam("pack"),
    sa.or_(credentials.c.expires.is_(None), credentials.c.expires > sa.bindparam("now")),
)
_by_hash = _live.where(credentials.c.token_hash == sa.bindparam("hash"))
_locked = sa.select(locked_packs).where(locked_packs.c.pack == sa.bindparam("pack"))


@dataclass(frozen=True)
class Key:
    id: str
    kind: Kind
    subject: str
    role: Role
    created: datetime
    expires: datetime | None


def create_key(
    workspace: Workspace, role: Role, subject: str, lifetime: timedelta | None = None, kind: Kind = "key"
) -> str:
    """The new token, which cannot be shown again."""
    return create_keys(workspace, role, [subject], lifetime, kind)[0]


def create_keys(
    workspace: Workspace, role: Role, subjects: list[str], lifetime: timedelta | None, kind: Kind
) -> list[str]:
    created, tokens = now(), [_new_token() for _ in subjects]
    shared = {"pack": workspace.pack.id, "kind": kind, "role": role, "created": created}
    shared["expires"] = None if lifetime is None else created + lifetime
    rows = [
        {**shared, "token_hash": _hash(token), "id": f"k{secrets.token_hex(6)}", "subject": _holder(subject)}
        for token, subject in zip(tokens, subjects, strict=True)
    ]
    with workspace.database.begin() as connection:
        connection.execute(upsert(connection, locked_packs).values(pack=workspace.pack.id).on_conflict_do_nothing())
        connection.execute(credentials.insert(), rows)
    return tokens


def checked_subject(subject: str) -> str:
    subject = subject.strip()
    if not subject or len(subject) > MAX_SUBJECT_CHARS or not subject.isprintable():
        raise InputError(f"A subject is 1 to {MAX_SUBJECT_CHARS} printable characters, such as a person's record id.")
    return subject


def caller_for(workspace: Workspace, token: str | None, *, signing_in: bool = False) -> Caller:
    """The holder of a token. No token at all means the command line, which acts as admin."""
    if token is None:
        return LOCAL_ADMIN
    with workspace.database.connect() as connection:
        row = _find(connection, workspace, token)
    if row.kind == "card" and not signing_in:
        raise UnauthorizedError("This is a card's code, which only signs a browser in. Open its link.")
    return Caller(subject=row.subject, role=row.role, credential=row.id)


def is_locked(workspace: Workspace) -> bool:
    """Whether this pack has ever had a credential."""
    with workspace.database.connect() as connection:
        return connection.scalar(_locked, {"pack": workspace.pack.id}) is not None


class SignIn(NamedTuple):
    token: str
    kept_for: timedelta | None = None  # by default, until the browser is closed


def sign_in(workspace: Workspace, token: str) -> SignIn:
    """A token for a browser's cookie, which ends with the one that it was made from. A card is used up by it."""
    cookie, created = _new_token(), now()
    with workspace.database.begin() as connection:
        # A write first: it holds the row, so that a revocation at this moment waits and then takes both.
        connection.execute(
            credentials.update().where(credentials.c.token_hash == _hash(token)).values(id=credentials.c.id)
        )
        parent = _find(connection, workspace, token)
        if parent.kind == "card":
            kept = {"token_hash": _hash(cookie), "kind": "phone", "expires": created + PHONE_LIFETIME}
            connection.execute(credentials.update().filter_by(token_hash=parent.token_hash).values(kept))
            return SignIn(cookie, PHONE_LIFETIME)
        expires = min(filter(None, [created + SIGN_IN_LIFETIME, parent.expires]))
        changed = {"token_hash": _hash(cookie), "kind": "browser", "created": created, "expires": expires}
        connection.execute(credentials.insert(), parent._asdict() | changed)
    return SignIn(cookie)


def sign_out(workspace: Workspace, cookie: str) -> None:
    in_a_browser = credentials.c.kind.in_(["browser", "oidc", "phone"])
    workspace.delete_rows(credentials, sa.and_(credentials.c.token_hash == _hash(cookie), in_a_browser))


def list_keys(workspace: Workspace) -> list[Key]:
    query = _live.where(credentials.c.kind != "browser").order_by(credentials.c.created, credentials.c.subject)
    with workspace.database.connect() as connection:
        rows = connection.execute(query, {"pack": workspace.pack.id, "now": now()})
        return [Key(row.id, row.kind, row.subject, row.role, row.created, row.expires) for row in rows]


def revoke(workspace: Workspace, name: str) -> int:
    """Ends the key with this id or token, or all keys of this subject, with the sign-ins made from them."""
    name, column = checked_subject(name), credentials.c
    in_pack = column.pack == workspace.pack.id
    named = sa.or_(column.id == name, column.token_hash == _hash(name), _held_by(name))
    with workspace.database.begin() as connection:
        ids = set(connection.scalars(credentials.delete().where(in_pack, named).returning(column.id)))
        connection.execute(credentials.delete().where(in_pack, column.id.in_(ids)))
    if not ids:
        raise NotFoundError(f"No key of the pack {workspace.pack.id} has that id or subject. See: citedesk keys list")
    return len(ids)


def set_role(workspace: Workspace, subject: str, role: Role) -> None:
    if not workspace.update_rows(credentials, _held_by(subject), role=role):
        raise NotFoundError(f"{subject} has no access yet. Invite them with that role.")


def forget(workspace: Workspace, subject: str) -> int:
    return workspace.delete_rows(credentials, _held_by(subject))


def expire(workspace: Workspace, before: datetime) -> int:
    return workspace.delete_rows(credentials, credentials.c.expires < before)


def _held_by(subject: str) -> sa.ColumnElement[bool]:
    """A provider may write an address in another case than the admin who revokes it."""
    held = credentials.c.subject
    return sa.func.lower(held) == sa.func.lower(subject) if "@" in subject else held == subject


def _holder(subject: str) -> str:
    subject = checked_subject(subject)
    if subject in (LOCAL_ADMIN.subject, EVALUATION_SUBJECT):
        raise InputError(f"The subject {subject!r} is the desk's own. Choose another.")
    return subject


def _find(connection: sa.Connection, workspace: Workspace, token: str) -> sa.Row[Any]:
    row = connection.execute(_by_hash, {"pack": workspace.pack.id, "now": now(), "hash": _hash(token)}).first()
    if row is None:
        raise UnauthorizedError("This key or sign-in is unknown, expired or revoked. Sign in again, or ask an admin.")
    return row


def _new_token() -> str:
    return f"cdk_{secrets.token_urlsafe(32)}"


def _hash(token: str) -> str:
    # A token is 256 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()
