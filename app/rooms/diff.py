"""The RFC 6902 patch from one view to the next."""

from itertools import compress, repeat
from operator import is_not
from typing import Any

_ABSENT = object()
_ALWAYS_ABSENT = repeat(_ABSENT)


def diff(old: dict[str, Any], new: dict[str, Any], path: str = "") -> list[dict[str, Any]]:
    """Lists are replaced whole. No key of a view holds `/` or `~`, so none is escaped."""
    patch: list[dict[str, Any]] = []
    kept = len(new)
    # Most values are the very objects that they were, and this passes over those without a Python step.
    for key in compress(new, map(is_not, map(old.get, new, _ALWAYS_ABSENT), new.values())):
        before, value = old.get(key, _ABSENT), new[key]
        if before == value:
            continue
        if before is _ABSENT:
            kept -= 1
        elif type(value) is dict and type(before) is dict:
            inner = diff(before, value, f"{path}/{key}")
            if 2 * len(inner) <= len(value):  # beyond that, the whole value is shorter
                patch += inner
                continue
        # On an existing key `add` replaces, in four bytes fewer.
        patch.append({"op": "add", "path": f"{path}/{key}", "value": value})
    if kept < len(old):
        patch += [{"op": "remove", "path": f"{path}/{key}"} for key in old if key not in new]
    return patch
