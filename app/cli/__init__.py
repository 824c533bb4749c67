"""The `el-grande` command. Each command imports what it needs when it runs, so that all start quickly."""

import typer

from app.cli.admin import admin_password, backup
from app.cli.arena import arena
from app.cli.records import export, import_
from app.cli.serve import serve
from app.cli.verify import verify


def main() -> None:
    cli = typer.Typer(
        help="Play El Grande online.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for command in (serve, verify, arena, export, backup, admin_password):
        cli.command()(command)
    cli.command("import")(import_)
    cli()
