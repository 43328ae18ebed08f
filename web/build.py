"""Writes the playground as a static site, which runs movenext in the visitor's browser: `python web/build.py DIR`."""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import click

ROOT = Path(__file__).resolve().parent.parent
# So that it builds this clone's package, whichever one is installed.
sys.path.insert(0, str(ROOT))

from movenext.examples import gallery  # noqa: E402
from movenext.grammar.tables import write_tables  # noqa: E402
from movenext.views.web.page import playground  # noqa: E402
from web import bundle  # noqa: E402

SITE = bundle.WEB / "site"
PYODIDE = SITE / "node_modules" / "pyodide"

_COMPILED_PACKAGE = "msgspec==0.23.0"
_PURE_PACKAGES = ("jinja2", "markupsafe", "pathspec")
"""MarkupSafe does without its C extension."""
_NOT_FOR_A_BROWSER = ("__pycache__", "*.tables", "built", "cli.py", "commands", "markdown", "screen")
_FETCHED_BY_THE_WORKER = ("pyodide.asm.wasm", "python_stdlib.packed", "packages.packed")
_RUNTIME_FOLDER = re.compile(r"runtime-[0-9a-f]{12}")


def build(site: Path) -> None:
    bundle.bundle()
    bundle.install(SITE)
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        runtime = _runtime(work)
        # A new name for new contents lets a browser keep them for ever.
        name = f"runtime-{sha256(b''.join(map(Path.read_bytes, sorted(runtime.iterdir())))).hexdigest()[:12]}"
        bundle.esbuild([SITE / "site.js"], work, _define("WORKER_URL", f"{name}/worker.js"))
        bundle.add_licenses(work / "site.js")
        page = playground(gallery(), (work / "site.js").read_text("utf-8"), ["worker-src 'self'"])
        for earlier in _built_files(site):
            shutil.rmtree(earlier) if earlier.is_dir() else earlier.unlink()
        shutil.copytree(runtime, site / name)
    (site / "index.html").write_text(page.html, "utf-8")


def _runtime(work: Path) -> Path:
    """A folder of all that the worker loads."""
    platform = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]
    _gather_packages(work / "packages", platform)
    subprocess.run(["node", SITE / "precompile.js", work], check=True)
    runtime = work / "runtime"
    runtime.mkdir()
    viz = SITE / "node_modules" / "@viz-js" / "viz" / "dist" / "viz.js"
    for file in (*work.glob("*.packed"), *PYODIDE.glob("pyodide.asm.*"), viz, SITE / "NOTICES.txt"):
        shutil.copy(file, runtime)
    size = sum((runtime / name).stat().st_size for name in _FETCHED_BY_THE_WORKER)
    constants = _define("DOWNLOADED_BYTES", size), _define("LOCK_FILE", {"info": platform, "packages": {}})
    bundle.esbuild([SITE / "worker.js"], runtime, "--external:node:*", "--external:ws", *constants)
    return runtime


def _gather_packages(folder: Path, platform: dict[str, str]) -> None:
    target = f"--platform=pyemscripten_{platform['abi_version']}_wasm32", f"--python-version={platform['python']}"
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--only-binary=:all:"
    subprocess.run([*pip, *target, "--target", folder, _COMPILED_PACKAGE], check=True)
    for file in (file for name in _PURE_PACKAGES for file in metadata.files(name) or ()):
        if file.suffix == ".py" or file.name.startswith("LICENSE"):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), folder / file)
    package = folder / "movenext"
    shutil.copytree(ROOT / "movenext", package, ignore=shutil.ignore_patterns(*_NOT_FOR_A_BROWSER))
    write_tables(package / "grammar")
    # The browser's own versions of a few modules take the place of the native ones.
    shutil.copytree(SITE / "movenext", package, dirs_exist_ok=True)


def _define(name: str, value: object) -> str:
    return f"--define:{name}={json.dumps(value)}"


def _built_files(site: Path) -> list[Path]:
    """What an earlier build left there."""
    runtimes = [path for path in site.glob("*") if _RUNTIME_FOLDER.fullmatch(path.name)]
    return [*runtimes, *site.glob("index.html")] if runtimes else []


@click.command()
@click.argument("site", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def main(site: Path) -> None:
    """Write the playground to DIR, as files that any host can serve."""
    if (site / "index.html").exists() and not _built_files(site):
        raise click.UsageError(f"{site} has an index.html that is not the playground's; choose another folder")
    build(site)
    click.echo(f"Wrote {site}. To try it: python -m http.server --bind 127.0.0.1 --directory {site}")


if __name__ == "__main__":
    main()
