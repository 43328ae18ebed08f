"""Compiling and running C# with the `dotnet` on PATH."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

_FILES_PER_COMPILER = 30
_UNHANDLED = re.compile(r"^Unhandled exception\. ([\w.+]+)", re.MULTILINE)


@dataclass
class Result:
    errors: list[str]
    stdout: str = ""
    exception: str | None = None


class Dotnet:
    def __init__(self, folder):
        """Builds its compiler in `folder`, with the newest SDK."""
        self._folder = folder
        self._count = 0
        version, sdks = re.findall(r"(\S+) \[(.*)\]", self._run("--list-sdks").stdout)[-1]
        self._major = version.split(".")[0]
        self._references = max(Path(sdks).parent.glob(f"packs/Microsoft.NETCore.App.Ref/{self._major}.*/ref/net*"))
        roslyn = Path(sdks, version, "Roslyn", "bincore")
        libraries = [shutil.copy(roslyn / f"Microsoft.CodeAnalysis{part}.dll", folder) for part in ("", ".CSharp")]
        arguments = folder / "references.rsp"
        arguments.write_text("\n".join(f'-r:"{dll}"' for dll in (*self._references.glob("*.dll"), *libraries)))
        self._compiler = folder / "Compile.dll"
        source = Path(__file__).with_name("Compile.cs")
        self._run(roslyn / "csc.dll", f"@{arguments}", f"-out:{self._compiler}", source).check_returncode()

    def run_all(self, sources):
        """A `Result` for each program."""
        files = [self._folder / f"program{self._count + index}.cs" for index in range(len(sources))]
        self._count += len(files)
        for file, source in zip(files, sources, strict=True):
            file.write_text(source, "utf-8")
        results = []
        for start in range(0, len(files), _FILES_PER_COMPILER):
            batch = files[start : start + _FILES_PER_COMPILER]
            compiled = self._execute(self._compiler, self._references, *batch)
            compiled.check_returncode()
            for file, errors in zip(batch, map(json.loads, compiled.stdout.splitlines()), strict=True):
                results.append(Result(errors) if errors else self._result(file.with_suffix(".dll")))
        return results

    def _result(self, program):
        ran = self._execute(program, timeout=300)
        unhandled = _UNHANDLED.search(ran.stderr)
        return Result([], ran.stdout, unhandled and unhandled[1])

    def _execute(self, program, *arguments, timeout=None):
        options = {
            "framework": {"name": "Microsoft.NETCore.App", "version": f"{self._major}.0.0"},
            "configProperties": {"System.Globalization.Invariant": True},
        }
        program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))
        return self._run(program, *arguments, timeout=timeout)

    def _run(self, *arguments, timeout=None):
        command = [shutil.which("dotnet"), *map(str, arguments)]
        return subprocess.run(
            command, cwd=self._folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=timeout
        )
