"""The reader's language, and the catalogue of texts in app/locales/<language>/<area>.json."""

import json
import re
from functools import cache

from starlette.requests import HTTPConnection

from app.resources import PACKAGE

LANGUAGES = {"en": "English", "de": "Deutsch"}
DEFAULT = "en"
COOKIE = "el_grande_language"

ACCEPTED = re.compile(r"(?:^|,)\s*([a-z]+)[\w-]*\s*(?:;\s*q=(\d(?:\.\d*)?))?")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def language_of(connection: HTTPConnection) -> str:
    """The language that was switched to, or else the one that the browser likes best."""
    chosen = connection.cookies.get(COOKIE, "")
    if chosen in LANGUAGES:
        return chosen
    header = connection.headers.get("accept-language", "").lower()
    liked = [(code, float(weight or 1)) for code, weight in ACCEPTED.findall(header) if code in LANGUAGES]
    code, weight = max(liked, key=lambda pair: pair[1], default=(DEFAULT, 1))
    return code if weight else DEFAULT


@cache
def areas(language: str) -> dict[str, dict[str, str]]:
    files = sorted((PACKAGE / "locales" / language).glob("*.json"))
    return {file.stem: json.loads(file.read_bytes()) for file in files}


@cache
def catalogue(language: str) -> dict[str, str]:
    return {key: text for area in areas(language).values() for key, text in area.items()}


def translate(language: str, key: str, /, **params: object) -> str:
    """Fill in `{name}` placeholders; `count` chooses between `key.one` and `key.other`."""
    texts = catalogue(language)
    text = texts.get(key) or texts.get(f"{key}.one" if params.get("count") == 1 else f"{key}.other", key)
    return PLACEHOLDER.sub(lambda found: str(params.get(found[1], found[0])), text) if params else text
