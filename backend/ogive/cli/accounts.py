"""The `ogive accounts` commands, for the server's operator."""

from pathlib import Path

import click

from ogive.cli.server import data_dir_option, open_database
from ogive.errors import InputError


@click.group()
def accounts() -> None:
    """Make accounts and reset their passwords."""


@accounts.command("add")
@click.argument("username")
@click.option("--admin", is_flag=True, help="The first account is an administrator's in any case.")
@click.option("--password", is_flag=True, help="Ask for a password now instead of printing a link.")
@data_dir_option
def add_account(username: str, admin: bool, password: bool, data_dir: Path | None) -> None:
    """Make an account, and print a one-time link where its user chooses a password."""
    from ogive.server.store.database import AdvisoryLock
    from ogive.server.store.errors import Conflict
    from ogive.server.store.users import add_user, create_password_link

    database = open_database(data_dir)
    password_hash = _prompt_for_password_hash() if password else None
    with database.write(AdvisoryLock.ACCOUNTS) as session:
        try:
            user = add_user(session, username, admin)
        except Conflict as error:
            raise InputError(str(error)) from error
        user.password_hash = password_hash
        path = None if password else create_password_link(session, user.id)
    if path:
        _print_welcome_link(path)


@accounts.command("reset")
@click.argument("username")
@data_dir_option
def reset_account(username: str, data_dir: Path | None) -> None:
    """End an account's password, sessions and tokens, and print a link to choose a new password.

    A disabled account is enabled again.
    """
    from ogive.server.store.database import AdvisoryLock
    from ogive.server.store.users import find_user, reset_password

    with open_database(data_dir).write(AdvisoryLock.ACCOUNTS) as session:
        if (user := find_user(session, username)) is None:
            raise InputError(f"There is no user named {username}.")
        was_disabled, user.disabled = user.disabled, False
        path = reset_password(session, user)
    if was_disabled:
        click.echo(f"The account {username} was disabled, and is now enabled.", err=True)
    _print_welcome_link(path)


@accounts.command("list")
@data_dir_option
def list_accounts(data_dir: Path | None) -> None:
    """Print each account's name, role and state."""
    from sqlalchemy import select

    from ogive.server.store.accounts import User

    with open_database(data_dir).read() as session:
        for user in session.scalars(select(User).where(User.username.is_not(None)).order_by(User.username)):
            click.echo(f"{user.username}\t{'administrator' if user.is_admin else 'user'}\t{user.status}")


def _prompt_for_password_hash() -> str:
    from ogive.server.services.passwords import MIN_PASSWORD_LENGTH, hash_password

    password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    if len(password) < MIN_PASSWORD_LENGTH:
        raise InputError(f"A password has at least {MIN_PASSWORD_LENGTH} characters.")
    return hash_password(password)


def _print_welcome_link(path: str) -> None:
    from ogive.settings import load_settings

    public_url = load_settings().public_url
    if public_url is None:
        click.echo("If the server is at another address, put that before /welcome.", err=True)
    click.echo(str(public_url or "http://localhost:8000").rstrip("/") + path)
