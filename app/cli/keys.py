"""The commands that grant access and take it away: `keys` and `links`."""

import datetime as dt
import json
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.options import AsJson
from app.errors import BadInputError

if TYPE_CHECKING:
    from app.library.keys import Key

cli = typer.Typer()
keys_cli = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)
links_cli = typer.Typer(help="Revoke signed links.", no_args_is_help=True)
cli.add_typer(keys_cli, name="keys")
cli.add_typer(links_cli, name="links")

KeyId = Annotated[str, typer.Argument(metavar="ID", help="The key's id, or the key itself.")]


class KindOfKey(StrEnum):
    """The library's `Kind`, whose import would slow `--help`."""

    READ = "read"
    WRITE = "write"
    PUBLISHABLE = "publishable"


@keys_cli.command()
def create(
    kind: Annotated[KindOfKey, typer.Argument(help="What the key may do.")],
    name: Annotated[str, typer.Option(help="Whom or what it is for.")] = "",
    match: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="A match that a publishable key may search. May repeat."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a key and print it. Only its hash is kept, so it cannot be shown again."""
    from app.library import keys
    from app.library.database import Library

    with Library().writing() as session:
        key, secret = keys.create_key(session, keys.Kind(kind), name, match or ())
    typer.echo(f"Made the {kind} key {key.id}. Copy it now: it cannot be shown again.", err=True)
    typer.echo(json.dumps(_describe(key) | {"key": secret}, indent=2) if as_json else secret)


@keys_cli.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the keys."""
    from app.library import keys
    from app.library.database import Library

    with Library().reading() as session:
        found = [_describe(key) for key in keys.list_keys(session)]
    if as_json:
        typer.echo(json.dumps({"keys": found}, indent=2))
        return
    for key in found:
        columns = key["id"], f"{key['kind']:11}", key["created_at"][:10], key["name"]
        typer.echo("  ".join([*columns, *key["match_ids"]]).rstrip())
    if not found:
        typer.echo("There are no keys. `sightscreen keys create write` makes one.", err=True)


@keys_cli.command()
def matches(
    key_id: KeyId, match_ids: Annotated[list[str], typer.Argument(metavar="MATCH_ID...")]
) -> None:
    """Replace the matches that a publishable key may search."""
    from app.library import keys
    from app.library.database import Library

    with Library().writing() as session:
        key = keys.find_key(session, key_id)
        keys.choose_matches(session, key, match_ids)
    typer.echo(f"The key {key.id} now searches {', '.join(key.match_ids)}.")


@keys_cli.command("revoke")
def revoke_key(key_id: KeyId) -> None:
    """Revoke a key at once, and sign out the browsers that used it."""
    from app.library import keys
    from app.library.database import Library

    with Library().writing() as session:
        key = keys.find_key(session, key_id)
        keys.revoke_key(session, key)
    typer.echo(f"Revoked the {key.kind} key {key.id}.")


@links_cli.command("revoke")
def revoke_link(
    url: Annotated[str | None, typer.Argument(help="An embed, clip or thumbnail link.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every link made so far.")] = False,
) -> None:
    """End a link, and every other made so far to the same ball, event or playlist."""
    from app.api.signing import Signer, token_in
    from app.library.database import Library
    from app.library.link_secrets import EVERYTHING, read_secrets, revoke_links

    if everything == bool(url):
        raise BadInputError("Give either a link or --all.")
    with Library().writing() as session:
        grant = (
            Signer(read_secrets(session)).read(token_in(url), even_expired=True) if url else None
        )
        revoke_links(session, grant.subject_id if grant else EVERYTHING)
    typer.echo("Revoked. Searching or sharing again gives new links.")


def _describe(key: "Key") -> dict[str, Any]:
    created_at = dt.datetime.fromtimestamp(key.created_at, dt.UTC).isoformat(timespec="seconds")
    return {
        "id": key.id,
        "kind": key.kind,
        "name": key.name,
        "created_at": created_at,
        "match_ids": key.match_ids,
    }
