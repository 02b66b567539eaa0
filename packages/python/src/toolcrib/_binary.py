"""Finds the binary that was installed with this package."""

import csv
import os
import sys
from pathlib import Path


def find_binary() -> str:
    if chosen := os.environ.get("TOOLCRIB_BINARY"):
        return chosen
    name = "toolcrib.exe" if sys.platform == "win32" else "toolcrib"
    packages = Path(__file__).parent.parent
    # The first is where `pip install --target` puts it. Otherwise the installer has recorded the place.
    places = [packages / "bin" / name]
    for record in packages.glob("toolcrib-*.dist-info/RECORD"):
        rows = csv.reader(record.read_text(encoding="utf-8").splitlines())
        places += [packages / row[0] for row in rows if row and Path(row[0]).name == name]
    for place in places:
        if place.is_file():
            return str(place)
    raise FileNotFoundError(
        "the toolcrib binary is not where the package was installed; install the wheel again, or set TOOLCRIB_BINARY"
    )
