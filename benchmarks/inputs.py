"""Programs to measure on. Each seed gives another one, so that nothing is answered from a cache."""

import random
from pathlib import Path

CASES = Path(__file__).parent.parent / "tests" / "cases"

_BODIES = (
    """int total = seed;
        for (int i = 0; i < {small}; i++)
        {{
            await Task.Delay({delay});
            total += i * {small};
        }}
        return total;""",
    """var names = new List<string> {{ "n{small}", "n{delay}" }};
        int length = 0;
        foreach (string name in names)
        {{
            await Task.Yield();
            length += name.Length;
        }}
        return length + seed;""",
    """try
        {{
            await Task.Delay({delay});
            if (seed % 2 == 0) throw new InvalidOperationException("even");
            return seed;
        }}
        catch (InvalidOperationException error)
        {{
            Console.WriteLine(error.Message);
            return {small};
        }}""",
    """var tasks = Enumerable.Range(1, {small}).Select(n => Task.FromResult(n + seed)).ToList();
        int[] results = await Task.WhenAll(tasks);
        Console.WriteLine($"{{results.Length}} results");
        return results.Sum();""",
)


def application(methods: int, seed: int = 0) -> str:
    """A complete C# 7 program, which `mcs` also compiles, with about ten lines to a method."""
    choose = random.Random(seed)
    bodies = [
        _BODIES[(seed + index) % len(_BODIES)].format(small=choose.randint(2, 5), delay=choose.randint(1, 9))
        for index in range(methods)
    ]
    members = "".join(
        f"    static async Task<int> Step{seed}_{index}Async(int seed)\n    {{\n        {body}\n    }}\n\n"
        for index, body in enumerate(bodies)
    )
    calls = "".join(f"        value = await Step{seed}_{index}Async(value) % 100;\n" for index in range(methods))
    return f"""using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

class Program
{{
{members}    static async Task RunAsync()
    {{
        int value = {seed};
{calls}        Console.WriteLine(value);
    }}

    static void Main() => RunAsync().GetAwaiter().GetResult();
}}
"""


def many_awaits(count: int) -> str:
    steps = "".join(f"    int n{i} = await Task.FromResult(total);\n    total += n{i};\n" for i in range(count))
    return f"async Task<int> SumAsync()\n{{\n    int total = 1;\n{steps}    return total;\n}}\n"


def many_tasks(count: int) -> str:
    return f"await Task.WhenAll(Enumerable.Range(0, {count}).Select(async n => await Task.Delay(1 + n % 50)));"


def awaits_in_a_loop(count: int, awaited: str = "Task.Yield()") -> str:
    return f"for (int i = 0; i < {count}; i++) await {awaited};"


def nested_finallies(depth: int) -> str:
    opening, closing = "try { await Task.Yield();\n", "} finally { await Task.Delay(1); }\n"
    return opening * depth + closing * depth


def await_usings(count: int) -> str:
    usings = "".join(f"await using var resource{index} = new Resource();\n" for index in range(count))
    return usings + "class Resource : IAsyncDisposable { public ValueTask DisposeAsync() => default; }\n"


def endpoints(count: int) -> str:
    mapped = (f'app.MapGet("/{n}", async (IShop shop) => await shop.Get{n}Async());\n' for n in range(count))
    return f"var app = builder.Build();\n{''.join(mapped)}app.Run();\n"


def handlers(count: int, body: str = "await api.Get{n}Async()", modifier: str = "async") -> str:
    return "".join(
        f"{modifier} void Button{n}_Click(object sender, EventArgs e)\n{{\n"
        f"    var text = {body.format(n=n)};\n    label{n}.Text = text;\n}}\n"
        for n in range(count)
    )


def deadlocks(count: int) -> str:
    loaders = (f"async Task<string> Load{n}Async() => await api.Get{n}Async();\n" for n in range(count))
    return handlers(count, "Load{n}Async().Result", "") + "".join(loaders)


def dependent_awaits(count: int) -> str:
    steps = "".join(f"    var v{n + 1} = await api.Step{n}Async(v{n});\n" for n in range(count))
    return f"async Task RunAsync(int v0)\n{{\n{steps}}}\n"


def blocking_waits(count: int) -> str:
    steps = "".join(f"    var v{n} = LoadAsync({n}).Result;\n" for n in range(count))
    return f"void Run()\n{{\n{steps}}}\nasync Task<int> LoadAsync(int n) {{ await Task.Delay(1); return n; }}\n"


def chain_of_calls(count: int) -> str:
    links = "".join(f"async Task Step{n}Async() => await Step{n + 1}Async();\n" for n in range(count))
    return f"{links}async Task Step{count}Async() => await Task.Delay(1);\n"
