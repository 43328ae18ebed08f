"""What a wheel needs beyond its source files."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self._add_parser_tables(version == "editable", build_data)
        self._add_page(build_data)
        self._drop_graphviz_on_musl(build_data)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _add_parser_tables(self, is_editable: bool, build_data: dict[str, Any]) -> None:
        """They take seconds to build, which the first run is spared."""
        sys.path.insert(0, self.root)
        from movenext.grammar.tables import GRAMMAR, write_tables

        if is_editable:
            write_tables(GRAMMAR.parent)
        else:
            built = write_tables(Path(self._scratch.name))
            build_data["force_include"][str(built)] = f"movenext/grammar/{built.name}"

    def _add_page(self, build_data: dict[str, Any]) -> None:
        """Its bundle holds CodeMirror, which comes from npm and is kept out of git."""
        subprocess.run([sys.executable, "web/bundle.py"], cwd=self.root, check=True)
        build_data["artifacts"].append("/movenext/templates/web/built/")

    def _drop_graphviz_on_musl(self, build_data: dict[str, Any]) -> None:
        """`pygraphviz` has no wheel there, as on Alpine, and no environment marker can tell musl from glibc."""
        musl = next((platform for platform in tags.platform_tags() if platform.startswith("musllinux")), None)
        if musl:
            required = self.metadata.core.dependencies
            required[:] = [each for each in required if not each.startswith("pygraphviz")]
            build_data["tag"] = f"py3-none-{musl}"
