"""No text is missing in any language."""

import re
from collections import Counter

import pytest

from app.engine.board import PLACES
from app.engine.cards import CARDS
from app.resources import PACKAGE, folder
from app.web.language import DEFAULT, LANGUAGES, PLACEHOLDER, areas, catalogue, translate

# A key written out in a call of t(), parts() or translate(); one that is put together ends in no quote.
KEY_IN_CALL = re.compile(
    r"""\b(?:t|parts|translate)\(\s*(?:[\w.()]+,\s*)?["']([a-z_]+(?:\.\w+)+)["']\s*[,)]"""
)
KEY_PREFIX = re.compile(
    r"""\b(?:t|parts|translate)\(\s*(?:[\w.()]+,\s*)?f?["'`]((?:\w+\.)+)(?:\$?\{|["'] ~)"""
)
OTHERS = [language for language in LANGUAGES if language != DEFAULT]


def found_in_source(pattern):
    files = [
        *PACKAGE.rglob("*.py"),
        *folder("templates").rglob("*.html"),
        *(folder("static") / "js").rglob("*.js"),
    ]
    return {key for file in files for key in pattern.findall(file.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("language", OTHERS)
def test_every_area_has_the_same_keys_in_every_language(language):
    def keys(code):
        return {
            (name, key) for name, area in areas(code).items() for key, text in area.items() if text.strip()
        }

    assert keys(language) == keys(DEFAULT)


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_has_the_same_placeholders(language):
    def placeholders(code):
        return {key: set(PLACEHOLDER.findall(text)) for key, text in catalogue(code).items()}

    assert placeholders(language) == placeholders(DEFAULT)


def test_no_key_is_in_two_areas():
    counts = Counter(key for area in areas(DEFAULT).values() for key in area)
    assert [key for key, count in counts.items() if count > 1] == []


def test_a_singular_has_its_plural():
    texts = catalogue(DEFAULT)
    assert [key for key in texts if key.endswith(".one") and key[:-3] + "other" not in texts] == []


def test_every_key_in_the_source_is_in_the_catalogue():
    used, texts = found_in_source(KEY_IN_CALL), catalogue(DEFAULT)
    assert {"home.title", "share.copy", "home.just_now"} <= used  # a template, a script, Python
    assert {key for key in used if key not in texts and f"{key}.other" not in texts} == set()


def test_every_family_of_keys_in_the_source_is_in_the_catalogue():
    used = found_in_source(KEY_PREFIX)
    assert {"colour.", "home.status."} <= used
    assert {
        prefix for prefix in used if not any(key.startswith(prefix) for key in catalogue(DEFAULT))
    } == set()


def test_every_card_and_place_has_its_texts():
    keys = {f"card.{card}.{part}" for card in CARDS for part in ("name", "text")}
    assert keys | {f"place.{place}" for place in PLACES} <= catalogue(DEFAULT).keys()


def test_count_chooses_the_plural():
    assert translate("de", "menu.watching", count=1) == "1 schaut zu"
    assert translate("de", "menu.watching", count=2) == "2 schauen zu"


def test_a_name_is_never_read_as_a_placeholder():
    assert translate("en", "preview.invites", name="{name} {0}") == "{name} {0} invites you to El Grande"
