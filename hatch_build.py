"""Leaves `pygraphviz` out of a wheel that is built on musl, as on Alpine.

It has no wheel there, and no environment marker can tell musl from glibc.
"""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags


class WithoutGraphvizOnMusl(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        musl = next((platform for platform in tags.platform_tags() if platform.startswith("musllinux")), None)
        if musl:
            required = self.metadata.core.dependencies
            required[:] = [each for each in required if not each.startswith("pygraphviz")]
            build_data["tag"] = f"py3-none-{musl}"
