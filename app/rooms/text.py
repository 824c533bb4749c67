"""Names and chat lines as people type them."""

import unicodedata

import regex

from app.rooms.refusal import Refusal

NAME_LENGTH = 24
CHAT_LENGTH = 500

_LONGEST_CHARACTER = 12  # code points; a family emoji has 11, and more would pile accents over other lines
_CHARACTER = regex.compile(r"\X")
# Overrides of the writing direction would turn the text around them too.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
_VISIBLE = regex.compile(r"(?![\p{Default_Ignorable_Code_Point}\u2800\U0001d159])[\p{L}\p{N}\p{P}\p{S}]")


def clean_name(name: str) -> str:
    return _clean(name, NAME_LENGTH, blank="name_blank", too_long="name_too_long")


def clean_chat(text: str) -> str:
    return _clean(text, CHAT_LENGTH, blank="chat_blank", too_long="chat_too_long")


def _clean(text: str, limit: int, *, blank: str, too_long: str) -> str:
    if len(text) > limit * _LONGEST_CHARACTER:
        raise Refusal(too_long, limit=limit)
    words = (_UNWANTED.sub("", word) for word in text.split())
    text = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if not _VISIBLE.search(text):
        raise Refusal(blank)
    characters = _CHARACTER.findall(text)
    if len(characters) > limit or max(map(len, characters)) > _LONGEST_CHARACTER:
        raise Refusal(too_long, limit=limit)
    return text
