"""Where the folders that are not Python live: beside the package in a checkout, inside it in a wheel."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parent


def folder(name: Literal["templates", "static", "migrations"]) -> Path:
    packaged = PACKAGE / name
    return packaged if packaged.is_dir() else PACKAGE.parent / name
