"""Bundles the page's scripts and styles into the package. Building the wheel does this, and so do the tests."""

import json
import shutil
import subprocess
from pathlib import Path

WEB = Path(__file__).resolve().parent
BUILT = WEB.parent / "movenext" / "templates" / "web" / "built"


def bundle() -> None:
    install(WEB)
    esbuild([WEB / "scripts/served.js", WEB / "scripts/exported.js", WEB / "styles/page.css"], BUILT)
    for script in BUILT.glob("*.js"):
        add_licenses(script)


def is_stale() -> bool:
    sources = [WEB / "package.json", *WEB.glob("scripts/**/*.js"), *WEB.glob("styles/*.css")]
    built = min((path.stat().st_mtime for path in BUILT.glob("*")), default=0)
    return any(source.stat().st_mtime > built for source in sources)


def install(folder: Path) -> None:
    _npm(folder, "install", "--include=dev", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")


def esbuild(entries: list[Path], folder: Path, *options: str) -> None:
    shared = "--bundle", "--minify", "--format=esm", "--entry-names=[name]", "--log-level=warning"
    _npm(WEB, "exec", "--no", "--", "esbuild", *map(str, entries), *shared, *options, f"--outdir={folder}")


def add_licenses(script: Path) -> None:
    """CodeMirror's license has to travel with its code."""
    packages = json.loads((WEB / "package.json").read_text("utf-8"))["dependencies"]
    licenses = {path.read_text("utf-8") for name in packages for path in (WEB / "node_modules" / name).glob("LICENSE*")}
    notices = "\n".join([f"Includes {', '.join(packages)}.\n", *sorted(licenses)])
    script.write_text(f"{script.read_text('utf-8')}/*! {notices}*/\n", "utf-8")


def _npm(folder: Path, *arguments: str) -> None:
    # On Windows the command is npm.cmd, which only `which` finds.
    subprocess.run(
        [shutil.which("npm") or "npm", "--loglevel=error", "--no-update-notifier", *arguments],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
    )


if __name__ == "__main__":
    bundle()
