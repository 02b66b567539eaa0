"""Builds the wheels and npm tarballs into dist/: this machine's, or with --all every platform's."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "python"))

import binary

NPM = binary.ROOT / "packages" / "npm"


def npm_name(target: str) -> str:
    _, system, processor = binary.TARGETS[target]
    return f"@toolcrib/{system}-{processor}"


def pack_npm(manifest: dict[str, object], files: dict[str, Path], output: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, source in {**files, "LICENSE": binary.ROOT / "LICENSE", "NOTICE": binary.ROOT / "NOTICE"}.items():
            (shutil.copytree if source.is_dir() else shutil.copy)(source, Path(folder, name))
        Path(folder, "package.json").write_text(
            json.dumps({**manifest, "version": binary.version()}, indent=2) + "\n", encoding="utf-8"
        )
        subprocess.run(["npm", "pack", "--silent", "--pack-destination", output], cwd=folder, check=True)


def pack_platform(target: str, output: Path) -> None:
    _, system, processor = binary.TARGETS[target]
    path = binary.compile_for(target)
    manifest: dict[str, object] = {"name": npm_name(target), "description": "The binary of toolcrib.", "license": "MIT"}
    pack_npm({**manifest, "os": [system], "cpu": [processor], "preferUnplugged": True}, {path.name: path}, output)
    wheel = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(output)]
    subprocess.run(
        wheel, cwd=binary.ROOT / "packages" / "python", env={**os.environ, "TOOLCRIB_TARGET": target}, check=True
    )


def pack_client(output: Path) -> None:
    subprocess.run(["npm", "run", "--silent", "build"], cwd=NPM, check=True)
    manifest = json.loads((NPM / "package.json").read_text(encoding="utf-8"))
    for development_only in ("private", "scripts", "devDependencies"):
        del manifest[development_only]
    # As optional dependencies, npm would want them in the lock file, and no registry has them. It leaves peers alone.
    for target in binary.TARGETS:
        manifest["peerDependencies"][npm_name(target)] = binary.version()
        manifest["peerDependenciesMeta"][npm_name(target)] = {"optional": True}
    pack_npm(manifest, {"dist": NPM / "dist"}, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--output", type=Path, default=binary.ROOT / "dist")
    options = parser.parse_args()
    output = options.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    # The manual installs dist/*.whl and dist/*.tgz, which must not find another version's.
    for stale in [*output.glob("toolcrib-*.whl"), *output.glob("toolcrib-*.tgz")]:
        stale.unlink()
    for target in binary.TARGETS if options.all else [binary.host_target()]:
        pack_platform(target, output)
    pack_client(output)


if __name__ == "__main__":
    main()
