"""Regenerates docs/images/stepper.svg from the real screen."""

import asyncio
import re
from pathlib import Path

from movenext import examples
from movenext.pipeline import Snippet
from movenext.views.stepper import Stepper
from movenext.views.stepper.screen import StepperApp

TARGET = Path(__file__).parent.parent / "docs" / "images" / "stepper.svg"
_SIZE = (132, 38)
_FONTS = "ui-monospace, Menlo, Consolas, DejaVu Sans Mono"


async def screenshot() -> str:
    app = StepperApp(Stepper.of_answer(Snippet(examples.example("ui-deadlock").source)))
    async with app.run_test(size=_SIZE) as pilot:
        await pilot.press("end")
        await pilot.pause()
        return app.export_screenshot(simplify=True)


def self_contained(svg: str) -> str:
    """Rich links to a web font, and starts each class and id with a long hash."""
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL).replace("Fira Code", _FONTS)
    svg = re.sub(r"terminal-\d+", "t", svg)
    return re.sub(r"\s*\n\s*", "\n", svg)


if __name__ == "__main__":
    TARGET.write_text(self_contained(asyncio.run(screenshot())), "utf-8", newline="\n")
