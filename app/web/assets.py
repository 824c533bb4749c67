"""Static files, read and compressed once and served under a version that changes with their content.

A browser may therefore keep them for ever, and can never mix the scripts of two releases.
"""

import fnmatch
import gzip
import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response

from app.resources import folder
from app.web.language import LANGUAGES, areas

router = APIRouter(include_in_schema=False)

TEXT_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
TYPES = TEXT_TYPES | {".png": "image/png", ".woff2": "font/woff2"}
# Only templates use these parts of the catalogue, and they would slow a first visit.
SERVER_AREAS = ("rules", "admin")
STATIC_IMPORT = re.compile(rb"""\b(?:from|import)\s*["'](\.[^"']+\.js)["']""")
STYLE_FAMILY = re.compile(r"css/[a-z]+")
COMMENT = re.compile(rb"/\*\*.*?\*/", re.DOTALL)


@cache
def files() -> dict[str, bytes]:
    """Everything that is served, by its path below static/. Restart the server after editing one."""
    root = folder("static")
    paths = sorted(path for path in root.rglob("*") if path.suffix in TYPES)
    found = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    catalogues = {f"text/{language}.js": catalogue_script(language) for language in LANGUAGES}
    return found | joined_stylesheets(found) | catalogues


def joined_stylesheets(found: dict[str, bytes]) -> dict[str, bytes]:
    """`css/table*.css` is itself a file: all that match it, in one request."""
    patterns = sorted({f"{family[0]}*.css" for path in found if (family := STYLE_FAMILY.match(path))})
    return {pattern: b"".join(found[path] for path in fnmatch.filter(found, pattern)) for pattern in patterns}


def catalogue_script(language: str) -> bytes:
    wanted = (area for name, area in areas(language).items() if name not in SERVER_AREAS)
    texts = {key: text for area in wanted for key, text in area.items()}
    return f"globalThis.catalogue={json.dumps(texts, ensure_ascii=False, separators=(',', ':'))}".encode()


@cache
def version() -> str:
    digest = hashlib.sha256()
    for path, content in files().items():
        digest.update(f"{path} {len(content)} ".encode() + content)
    return digest.hexdigest()[:10]


def asset(path: str) -> str:
    """The URL of a static file, relative to the page's base."""
    return f"static/{version()}/{path}"


def matching(pattern: str) -> list[str]:
    return [pattern] if pattern in files() else fnmatch.filter(files(), pattern)


@cache
def scripts(entry: str) -> list[str]:
    """The script to run, then all that it needs, so that a page can ask for them at once."""
    packed = entry.replace("js/", "vendor/packed/", 1)
    return module_graph(packed if packed in files() and packing_is_current() else entry)


def packing_is_current() -> bool:
    """Whether every script is still as it was when the build hook packed them."""
    sources = {path: hashlib.sha256(files()[path]).hexdigest() for path in matching("js/*.js")}
    return bool(sources == json.loads(files().get("vendor/packed/sources.json", b"{}")))


def module_graph(entry: str) -> list[str]:
    graph = [entry]
    for module in graph:
        for target in STATIC_IMPORT.findall(COMMENT.sub(b"", files().get(module, b""))):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target.decode()))
            if path not in graph:
                graph.append(path)
    return graph


@cache
def compressed(path: str) -> bytes:
    return gzip.compress(files()[path], mtime=0)


@router.api_route("/static/{release}/{path:path}", methods=["GET", "HEAD"])
async def static_file(release: str, path: str, request: Request) -> Response:
    if release != version() or path not in files():
        raise HTTPException(404, headers={"Cache-Control": "no-store"})
    suffix = PurePosixPath(path).suffix
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if suffix in TEXT_TYPES and "gzip" in request.headers.get("accept-encoding", ""):
        return Response(compressed(path), 200, headers | {"Content-Encoding": "gzip"}, TYPES[suffix])
    return Response(files()[path], 200, headers, TYPES[suffix])
