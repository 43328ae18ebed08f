"""Where a verdict turns on whether an undeclared call captures the context, the run that goes the other way."""

from movenext.analysis.conventions import HOSTS_WITH_A_CONTEXT
from movenext.analysis.observation import Observation
from movenext.analysis.wording import listed
from movenext.library.standins.roles import FRAMEWORK_CALLS


def alternatives(seen: Observation) -> list[str]:
    if seen.run.host not in HOSTS_WITH_A_CONTEXT or not any(hold.is_on_task for hold in seen.history.holds):
        return []
    unknown = [use for use in seen.operations if not use.role and use.path.rpartition(".")[2] not in FRAMEWORK_CALLS]
    hangs = seen.run.outcome == "deadlock"
    paths = list(dict.fromkeys(use.path for use in unknown if ("captures" in use.behaviour) == hangs))
    effect = "no-capture" if hangs else "captures"
    if not paths or (seen.assuming(*(f"{path}={effect}" for path in paths)).run.outcome == "deadlock") == hangs:
        return []
    names, option = listed(paths), " ".join(f"--assume '{path}={effect}'" for path in paths)
    if hangs:
        return [
            f"This depends on {names}, which is not in the paste. It hangs if an await in there captures the context, "
            f"as a plain await does. If each has ConfigureAwait(false), it only blocks (run with {option})."
        ]
    return [f"It deadlocks if {names} {'have' if paths[1:] else 'has'} a plain await inside (run with {option})."]
