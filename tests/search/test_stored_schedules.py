"""People keep schedules in comments and bug reports, so those that a release printed must go on replaying.

Never regenerate the file. A change that renumbers the choices needs a new kind of schedule, and must still read these.
"""

import json
from pathlib import Path

import pytest

import movenext

STORED = json.loads(Path(__file__).with_name("stored_schedules.json").read_text("utf-8"))
RACES = Path(__file__).parents[1] / "cases" / "races"


@pytest.mark.parametrize("name", STORED)
def test_a_stored_schedule_gives_the_result_that_it_gave(name):
    source = (RACES / f"{name}.cs").read_text("utf-8-sig")
    host = json.loads((RACES / f"{name}.json").read_text("utf-8"))["host"]
    runs = {schedule: movenext.run(source, host=host, schedule=schedule) for schedule in STORED[name]}
    assert {schedule: [run.outcome, run.stdout] for schedule, run in runs.items()} == STORED[name]
