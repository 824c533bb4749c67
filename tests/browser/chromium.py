"""Finding a Chromium that is already installed."""

import os
import shutil

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
ADVICE = (
    "Browser tests need Chromium: install it (Debian: sudo apt-get install chromium), "
    "or set EL_GRANDE_CHROMIUM to the path of Chromium or Chrome."
)
# lan.test reaches this machine without being a secure context, like an address on a LAN.
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP lan.test 127.0.0.1"]


def find_chromium():
    chosen = os.environ.get("EL_GRANDE_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else NAMES)), None)
