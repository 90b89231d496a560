"""citedesk keys: who may use the desk."""

import csv
import json
import sys
from contextlib import nullcontext
from dataclasses import asdict
from datetime import timedelta
from enum import StrEnum
from typing import Annotated

import typer

from citedesk.commands.options import JsonOption, PackOption
from citedesk.errors import InputError

keys = typer.Typer(help="Create, list and revoke keys and sign-in links.", no_args_is_help=True)

_NOW_LOCKED = "From now on this desk needs a key from everyone, on this machine too."


class RoleName(StrEnum):
    user = "user"
    staff = "staff"
    admin = "admin"


@keys.command()
def create(
    role: Annotated[RoleName, typer.Option(help="user: own rows. staff: all rows and totals. admin: changes too.")],
    subject: Annotated[str, typer.Option(help="Who holds it. For a user, their value in the table's owner column.")],
    days: Annotated[int | None, typer.Option(min=1, max=3650, help="Expire after this many days.")] = None,
    pack: PackOption = None,
) -> None:
    """Print a new bearer token. It is shown once; only its hash is stored."""
    from citedesk.auth.keys import create_key, is_locked
    from citedesk.storage.workspace import open_workspace

    workspace = open_workspace(pack)
    first = not is_locked(workspace)
    typer.echo(create_key(workspace, role.value, subject, timedelta(days=days) if days else None))
    if first:
        typer.echo(_NOW_LOCKED, err=True)


@keys.command("list")
def show(pack: PackOption = None, as_json: JsonOption = False) -> None:
    """List the keys, invitations and provider sign-ins that are in force."""
    from citedesk.auth.keys import list_keys
    from citedesk.storage.workspace import open_workspace

    found = list_keys(open_workspace(pack))
    if as_json:
        typer.echo(json.dumps([asdict(key) for key in found], default=lambda moment: moment.isoformat(), indent=2))
        return
    if not found:
        typer.echo("There are no keys. Make one with: citedesk keys create --role admin --subject NAME")
        return
    line = "{:<15}{:<12}{:<7}{:<18}{:<18}{}".format
    typer.echo(line("id", "kind", "role", "created (UTC)", "expires", "subject"))
    for key in found:
        expires = f"{key.expires:%Y-%m-%d %H:%M}" if key.expires else "never"
        typer.echo(line(key.id, key.kind, key.role, f"{key.created:%Y-%m-%d %H:%M}", expires, key.subject))


@keys.command()
def revoke(
    key: Annotated[str, typer.Argument(help="A key's id or token, or a subject for all of that person's keys.")],
    pack: PackOption = None,
) -> None:
    """End a key at once, with its browser sign-ins and open sockets."""
    from citedesk.auth.keys import revoke as revoke_keys
    from citedesk.storage.workspace import open_workspace

    count = revoke_keys(open_workspace(pack), key)
    typer.echo(f"Revoked {count} {'key' if count == 1 else 'keys'}.")


@keys.command()
def invite(
    url: Annotated[
        str | None, typer.Option(help="The desk's address. Default: CITEDESK_PUBLIC_URL, or http://localhost:8000.")
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=365, help="How long a link works.")] = 7,
    subject: Annotated[list[str] | None, typer.Option(help="Only this owner. May be repeated.")] = None,
    send: Annotated[bool, typer.Option("--send", help="E-mail each link, through CITEDESK_SMTP_URL.")] = False,
    pack: PackOption = None,
) -> None:
    """Print a sign-in link for every owner in the record table, with their name and address, as CSV. Or send them."""
    from citedesk import mail
    from citedesk.admin import invitations
    from citedesk.auth.keys import create_key, is_locked
    from citedesk.auth.origins import checked_address, public_url
    from citedesk.storage.workspace import open_workspace
    from citedesk.tables.export import safe_cell

    workspace = open_workspace(pack)
    address = checked_address(url, "--url") if url else public_url() or "http://localhost:8000"
    (invited, left), first, unsent = invitations.still_here(workspace, subject), not is_locked(workspace), 0
    if left:
        typer.echo(f"Not invited, as the table says that they have left: {left:,}", err=True)
    if send and not (url or public_url()):
        raise InputError("A link to localhost is of no use in an e-mail. Give --url, or set CITEDESK_PUBLIC_URL.")
    # A server that is down leaves no keys behind.
    with mail.mailer(patient=True) if send else nullcontext() as send_to:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(["subject", "link", "expires", "name", "email", *["sent"] * send])
        for one in invitations.invite(workspace, invited, address, days, send_to=send_to):
            row = [safe_cell(one.subject), one.link, one.expires.isoformat(timespec="minutes")]
            writer.writerow([*row, safe_cell(one.name), safe_cell(one.email), *[one.sent] * send])
            sys.stdout.flush()  # a long run may be stopped
            unsent += send and one.sent != "yes"
    if first:
        own = invitations.link_for(address, create_key(workspace, "admin", "admin", timedelta(days=days), "invitation"))
        typer.echo(f"{_NOW_LOCKED} This link signs you in to the console as admin: {own}", err=True)
    if unsent:
        typer.echo(f"{unsent} of {len(invited)} were not sent. The last column says why; their links work.", err=True)
        raise typer.Exit(1)
