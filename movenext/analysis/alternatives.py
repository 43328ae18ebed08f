"""Where a run blocks and completes, whether it would hang if an undeclared call captured the context."""

from movenext.analysis.observation import Observation
from movenext.analysis.wording import listed
from movenext.trace.subjects import HOSTS_WITH_A_CONTEXT


def alternatives(seen: Observation) -> list[str]:
    if seen.run.host not in HOSTS_WITH_A_CONTEXT or not any(hold.is_on_task for hold in seen.history.holds):
        return []
    unknown = [use for use in seen.operations if not (use.role or use.is_of_dotnet)]
    paths = list(dict.fromkeys(use.path for use in unknown if not use.captures))
    assumed = [f"{path}=captures" for path in paths]
    if not paths or seen.run.outcome == "deadlock" or seen.assuming(*assumed).run.outcome != "deadlock":
        return []
    names, option = listed(paths), " ".join(f"--assume '{each}'" for each in assumed)
    return [f"It deadlocks if {names} {'have' if paths[1:] else 'has'} a plain await inside (run with {option})."]
