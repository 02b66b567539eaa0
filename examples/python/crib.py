#!/usr/bin/env python3
"""Read a toolcrib bundle with the standard library alone, as docs/internals/bundle-format.md specifies.

As a program it prints, as JSON, the cards on a caller's surface or the definitions of the IDs given:

    python3 crib.py tools.crib --route support --role clerk --tenant acme [ID ...]
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

FORMAT = 2
BLOCK_LENGTH = 16
MAX_SIZE = 256 << 20
BLANK_DIGEST = b"sha256:" + b"0" * 64

Card = dict[str, Any]


class BundleError(Exception):
    """The bundle is damaged, too large, too new or not the expected one."""


class AccessError(Exception):
    """The route, role or tool is unknown. A hidden tool is reported exactly like a missing one."""


@contextmanager
def _malformed_is_damaged() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise BundleError(f"damaged bundle: {error}") from error


def _verified(data: bytes, sha256: str, what: str) -> bytes:
    if hashlib.sha256(data).hexdigest() != sha256:
        raise BundleError(f"damaged bundle: {what} does not match its checksum")
    return data


def _matches(pattern: str, tool_id: str) -> bool:
    """Only * is special, so fnmatch would be wrong."""
    first, *others = pattern.split("*")
    if not others:
        return pattern == tool_id
    if not tool_id.startswith(first):
        return False
    rest = tool_id[len(first) :]
    for literal in others[:-1]:
        if (at := rest.find(literal)) < 0:
            return False
        rest = rest[at + len(literal) :]
    return rest.endswith(others[-1])


def _complete(card: Card, meta: object) -> None:
    """Adds to a card of the first edition what it does not state."""
    if card["effect"] == "read":
        card["parallel"] = True
    if not isinstance(meta, dict):
        return
    ui = meta.get("ui")
    if isinstance(ui, dict) and isinstance(ui.get("visibility"), list) and "model" not in ui["visibility"]:
        card.update(app_only=True, tenants=[])
    if meta.get("anthropic/requiresUserInteraction") is True:
        card["approval"] = "required"


class Bundle:
    """A bundle whose manifest, cards and search data have been verified. Pass digest to accept no other."""

    def __init__(self, path: str | os.PathLike[str], digest: str | None = None) -> None:
        if os.path.getsize(path) > MAX_SIZE:
            raise BundleError("bundle too large")
        with _malformed_is_damaged():
            self._zip = zipfile.ZipFile(path)
            self.manifest = self._read_manifest()
            self.digest: str = self.manifest["digest"]
            if digest is not None and digest != self.digest:
                raise BundleError(f"not the expected bundle: its digest is {self.digest}")
            self._check_listing()
            members = {name: _verified(self._unpack(name), seal["sha256"], name) for name, seal in self.manifest["members"].items()}
            self.cards: list[Card] = json.loads(members["cards.json"])
            ids = [card["id"] for card in self.cards]
            if len(ids) != self.manifest["tools"] or ids != sorted(set(ids)):
                raise BundleError("damaged bundle: the cards are miscounted or out of order")
            if "card_edition" not in self.manifest:
                for position, card in enumerate(self.cards):
                    with suppress(BundleError):
                        _complete(card, json.loads(self.definition(position)).get("_meta"))

    def __enter__(self) -> Bundle:
        return self

    def __exit__(self, *exception: object) -> None:
        self._zip.close()

    def _unpack(self, name: str) -> bytes:
        size = self._zip.getinfo(name).file_size
        if size > MAX_SIZE:
            raise BundleError(f"bundle too large: {name}")
        with self._zip.open(name) as member:
            return member.read(size)

    def _read_manifest(self) -> dict[str, Any]:
        text = self._unpack("manifest.json")
        manifest: dict[str, Any] = json.loads(text)
        if manifest["format"] > FORMAT:
            raise BundleError(f"bundle format too new: it is version {manifest['format']}")
        if manifest["format"] < 1:
            raise BundleError("damaged bundle: no format version")
        blanked = text.replace(manifest["digest"].encode(), BLANK_DIGEST, 1)
        _verified(blanked, manifest["digest"].removeprefix("sha256:"), "manifest.json")
        return manifest

    def _check_listing(self) -> None:
        listed = {name: seal["size"] for name, seal in self.manifest["members"].items()}
        listed["manifest.json"] = self._zip.getinfo("manifest.json").file_size
        if sum(listed.values()) > MAX_SIZE:
            raise BundleError("bundle too large: cards and search data")
        listed |= {f"definitions/{n}.jsonl": seal["size"] for n, seal in enumerate(self.manifest["definitions"])}
        present = [(entry.filename, entry.file_size) for entry in self._zip.infolist() if not entry.is_dir()]
        if sorted(present) != sorted(listed.items()):
            raise BundleError("damaged bundle: the members are not those that the manifest lists")

    def definition(self, position: int) -> bytes:
        """The verified JSON of the tool at a position in cards, whoever may use it."""
        block, line = divmod(position, BLOCK_LENGTH)
        name = f"definitions/{block}.jsonl"
        with _malformed_is_damaged():
            first, *lines = self._unpack(name).split(b"\n")
            checksums = json.loads(_verified(first, self.manifest["definitions"][block]["sha256"], name))
            return _verified(lines[line], checksums[line], f"line {line + 2} of {name}")

    def surface(self, route: str = "", roles: Iterable[str] = (), scopes: Iterable[str] = (), tenant: str = "", user: str = "") -> Surface:
        """The tools that one caller may use."""
        routes = self.manifest["routes"]
        if not route and routes:
            raise AccessError("a route is required")
        if route and route not in routes:
            raise AccessError(f"unknown route {route!r}")
        rules = routes[route] if route else {"allow": ["*"]}
        held = set(scopes)
        for role in roles:
            if role not in self.manifest["roles"]:
                raise AccessError(f"unknown role {role!r}")
            held.update(self.manifest["roles"][role])

        def listed(key: str, card: Card) -> bool:
            return any(_matches(pattern, card["id"]) for pattern in rules.get(key, []))

        def admitted(card: Card) -> bool:
            tenant_fits = "tenants" not in card or (tenant != "" and tenant in card["tenants"])
            can_bind = all({"tenant": tenant, "user": user}.get(value, "").strip() for value in card.get("bind", {}).values())
            if not tenant_fits or not can_bind:
                return False
            return held.issuperset(card.get("scopes", [])) and listed("allow", card) and not listed("deny", card)

        positions = {card["id"]: position for position, card in enumerate(self.cards) if admitted(card)}
        return Surface(self, positions, [tool_id for tool_id, position in positions.items() if listed("pinned", self.cards[position])])


class Surface:
    """One caller's cards, sorted by ID, and the IDs of the pinned ones."""

    def __init__(self, bundle: Bundle, positions: dict[str, int], pinned: list[str]) -> None:
        self._bundle, self._positions = bundle, positions
        self.cards = [bundle.cards[position] for position in positions.values()]
        self.pinned = pinned

    def load(self, tool_id: str) -> dict[str, Any]:
        """The MCP tool object, as a model may see it."""
        if tool_id not in self._positions:
            raise AccessError(f"unknown tool {tool_id!r}")
        position = self._positions[tool_id]
        stored = json.loads(self._bundle.definition(position))
        is_pair = any(key in self._bundle.cards[position] for key in ("bind", "arguments", "idempotency_key"))
        tool: dict[str, Any] = stored[0] if is_pair else stored
        return tool


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle")
    parser.add_argument("ids", nargs="*", metavar="id")
    parser.add_argument("--digest", help="refuse any other bundle")
    parser.add_argument("--route", default="")
    parser.add_argument("--role", action="append", default=[])
    parser.add_argument("--scope", action="append", default=[])
    parser.add_argument("--tenant", default="")
    parser.add_argument("--user", default="")
    options = parser.parse_intermixed_args()
    try:
        with Bundle(options.bundle, options.digest) as bundle:
            surface = bundle.surface(options.route, options.role, options.scope, options.tenant, options.user)
            result: dict[str, Any]
            if options.ids:
                result = {"definitions": [surface.load(tool_id) for tool_id in options.ids]}
            else:
                result = {"digest": bundle.digest, "tools": surface.cards, "pinned": surface.pinned}
    except (BundleError, AccessError, OSError) as error:
        print(f"{options.bundle}: {error}", file=sys.stderr)
        return 2
    print(json.dumps(result, indent=2))
    return 0


if __name__ == "__main__":
    sys.exit(main())
