"""Write the two vocabularies of the installed ctok package into a folder: python extract.py FOLDER.

A file holds the pieces in byte order, each followed by a zero byte. Bytes 1 to 4 stand for the markers.
"""

import json
import sys
from importlib.resources import files
from pathlib import Path

from ctok.notation import parse_marked

MARKERS = str.maketrans("\ufdd0\ufdd1\ufdd3\ufdd4", "\x01\x02\x03\x04")


def pieces(source: str) -> set[bytes]:
    groups = json.loads(files("ctok").joinpath("data", source).read_text(encoding="utf-8"))["tokens"]
    found = {bytes.fromhex(prefix) for prefix in groups.pop("bytes_fallback")}
    found |= {parse_marked(piece).translate(MARKERS).encode() for group in groups.values() for piece in group}
    return found | {contraction.encode() + b"\x02" for contraction in groups["contractions"]}


for source, name in {"pieces_v3.json": "v3.bin", "pieces_v4_7.json": "v4.7.bin"}.items():
    Path(sys.argv[1], name).write_bytes(b"".join(piece + b"\0" for piece in sorted(pieces(source))))
