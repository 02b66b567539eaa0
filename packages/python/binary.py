"""Compiles the binary that the packages carry."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# For each of Go's targets: the tag of its wheel, and npm's names for its system and processor.
TARGETS = {
    "linux_amd64": ("manylinux_2_17_x86_64.musllinux_1_1_x86_64", "linux", "x64"),
    "linux_arm64": ("manylinux_2_17_aarch64.musllinux_1_1_aarch64", "linux", "arm64"),
    "darwin_amd64": ("macosx_12_0_x86_64", "darwin", "x64"),
    "darwin_arm64": ("macosx_12_0_arm64", "darwin", "arm64"),
    "windows_amd64": ("win_amd64", "win32", "x64"),
    "windows_arm64": ("win_arm64", "win32", "arm64"),
}


def version() -> str:
    """TOOLCRIB_VERSION, else the commit's tag, else 0.0.0."""
    if chosen := os.environ.get("TOOLCRIB_VERSION"):
        return chosen.removeprefix("v")
    try:
        tag = subprocess.run(
            ["git", "describe", "--tags", "--exact-match", "--match", "v[0-9]*"],
            cwd=ROOT,
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        return "0.0.0"
    return tag.stdout.decode().strip().removeprefix("v")


def python_version(semantic: str) -> str:
    """Python knows only a few words for a pre-release."""
    release, _, label = semantic.partition("-")
    return semantic if not label or re.fullmatch(r"(alpha|beta|rc)\.?\d*", label) else release + ".dev0"


def go(*arguments: str, **settings: str) -> str:
    try:
        return subprocess.run(
            ["go", *arguments], cwd=ROOT, env={**os.environ, **settings}, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
    except FileNotFoundError:
        raise SystemExit("building toolcrib from source needs Go (https://go.dev/dl); a wheel needs nothing") from None


def host_target() -> str:
    return "_".join(go("env", "GOHOSTOS", "GOHOSTARCH").split())


def compile_for(target: str) -> Path:
    """Go leaves a binary that is up to date as it is, so asking twice is cheap."""
    system, processor = target.split("_")
    path = ROOT / ".cache" / "packages" / target / ("toolcrib.exe" if system == "windows" else "toolcrib")
    flags = f"-s -w -X main.releaseVersion=v{version()}"
    go(
        "build",
        "-trimpath",
        "-buildvcs=false",
        "-ldflags",
        flags,
        "-o",
        str(path),
        "./cmd/toolcrib",
        GOOS=system,
        GOARCH=processor,
        CGO_ENABLED="0",
    )
    return path
