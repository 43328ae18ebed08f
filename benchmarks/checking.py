"""`check`, against parsing the same files on one core. Set `MOVENEXT_APPLICATIONS` to the folders of real applications,
separated as in `PATH`, to measure those too."""

import os
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import movenext
from benchmarks.measure import Figure, seconds, time_ratio
from movenext.grammar.workspace import Workspace
from movenext.platform.stack import on_deep_stack

_FEATURE = """namespace Shop.Feature#;
public interface IStore# { Task<int> CountAsync(string key); }
public class Store#(HttpClient http) : IStore#
{
    public async Task<int> CountAsync(string key)
    {
        if (key.Length == 0) return await Shared.Retry(() => http.GetStringAsync("all"));
        return await Shared.Retry(() => http.GetStringAsync(key));
    }
}
public class Controller#(IStore# store) : ControllerBase
{
    [HttpGet] public async Task<int> Get(string key) => await store.CountAsync(key);
}
"""
_SHARED = """namespace Shop;
static class Shared
{
    public static async Task<int> Retry(Func<Task<string>> get)
    {
        try { return (await get()).Length; }
        catch (IOException) { return (await get()).Length; }
    }
}
"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        checks = [partial(movenext.check, _generated(Path(each), size)) for each, size in ((large, 200), (small, 20))]
        yield Figure("Controllers (20 to 200): time", time_ratio(checks[0], checks[1], 3), "times", at_most=12)
    for folder in filter(None, os.environ.get("MOVENEXT_APPLICATIONS", "").split(os.pathsep)):
        yield from _of_application(Path(folder))


def _generated(folder: Path, features: int) -> Path:
    (folder / "Shop.csproj").write_text('<Project Sdk="Microsoft.NET.Sdk.Web" />')
    (folder / "Shared.cs").write_text(_SHARED)
    for number in range(features):
        (folder / f"Feature{number}.cs").write_text(_FEATURE.replace("#", str(number)))
    return folder


def _of_application(folder: Path) -> Iterator[Figure]:
    parse = partial(on_deep_stack(Workspace), [folder], movenext.Limits())
    name = f"{folder.name}, {len(parse().source.lines):,} lines"
    reports = []
    ratio = seconds(lambda: reports.append(movenext.check(folder, jobs=os.cpu_count() or 1))) / seconds(parse)
    coverage = reports[0].coverage
    yield Figure(f"{name}: time", ratio, "times", at_most=10)
    yield Figure(f"{name}: peak memory of any process so far", _peak_bytes() / 2**20, "MB", at_most=2048)
    yield Figure(f"{name}: awaits and waits reached", 100 * coverage.reached / coverage.total, "%", at_least=90)


def _peak_bytes() -> int:
    """Of this process or any of its workers so far. Windows tells only that of this one."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    import resource

    peak = max(resource.getrusage(each).ru_maxrss for each in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak if sys.platform == "darwin" else peak * 1024
