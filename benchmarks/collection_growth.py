"""The cost of filling, using and draining each collection with four times as many items."""

from collections.abc import Iterator
from functools import partial

import movenext
from benchmarks.measure import Figure, time_ratio

_SIZE = 4000
_EACH = "for (int i = 0; i < N; i++)"
_WORK = {
    "List": f"var c = new List<int>(); {_EACH} c.Add(i); while (c.Any()) c.RemoveAt(c.Last());",
    "Queue": f"var c = new Queue<int>(); {_EACH} c.Enqueue(i); while (c.Any()) {{ c.Peek(); c.Dequeue(); }}",
    "Stack": f"var c = new Stack<int>(); {_EACH} c.Push(i); while (c.Count > 0) {{ c.First(); c.Pop(); }}",
    "LinkedList": f"var c = new LinkedList<int>(); {_EACH} c.AddFirst(i); while (c.Count > 0) c.RemoveLast();",
    "PriorityQueue": f"var c = new PriorityQueue<int, int>(); {_EACH} c.Enqueue(i, -i); {_EACH} c.Dequeue();",
    "Dictionary": f"var c = new Dictionary<int, int>(); {_EACH} c[i] = c.Keys.Count; {_EACH} c.Keys.Contains(i);",
    "HashSet": f"var c = new HashSet<int>(); {_EACH} c.UnionWith([i]); {_EACH} c.Overlaps([i]); {_EACH} c.Remove(i);",
    "SortedSet": f"var c = new SortedSet<int>(); {_EACH} c.Add(-i); while (c.Count > 0) c.Remove(c.Min);",
    "SortedDictionary": f"var c = new SortedDictionary<int, int>(); {_EACH} c[-i] = i; "
    f"{_EACH} c.Remove(c.Keys.First());",
    "SortedList": f"var c = new SortedList<int, int>(); {_EACH} c[i] = i; {_EACH} c.ContainsKey(c.Keys[i]);",
    "ConcurrentQueue": f"var c = new ConcurrentQueue<int>(); {_EACH} c.Enqueue(i); {_EACH} c.TryDequeue(out _);",
    "ConcurrentStack": f"var c = new ConcurrentStack<int>(); {_EACH} c.Push(i); {_EACH} c.TryPop(out _);",
    "ConcurrentBag": f"var c = new ConcurrentBag<int>(); {_EACH} c.Add(i); while (c.TryTake(out _)) {{ }}",
    "ConcurrentDictionary": f"var c = new ConcurrentDictionary<int, int>(); {_EACH} c[i] = i; {_EACH} c.Any();",
    "BlockingCollection": f"var c = new BlockingCollection<int>(new ConcurrentStack<int>()); {_EACH} c.Add(i); "
    f"{_EACH} c.Take();",
    "ObservableCollection": f"var c = new ObservableCollection<int>(); {_EACH} c.Add(i);",
    "ImmutableList": f"var c = ImmutableList<int>.Empty; {_EACH} c = c.Add(i); {_EACH} c = c.SetItem(i, c[i] + 1); "
    "while (!c.IsEmpty) c = c.RemoveAt(0);",
    "ImmutableDictionary": f'var c = ImmutableDictionary<string, int>.Empty; {_EACH} c = c.Add("k" + i, i);',
    "ImmutableHashSet": f"var c = ImmutableHashSet<int>.Empty; {_EACH} c = c.Add(i); {_EACH} c = c.Remove(i);",
    "StringBuilder": f'var c = new StringBuilder(); {_EACH} {{ c.Append("sixteen letters,"); c.Length--; }}',
    "MemoryStream": f"var c = new MemoryStream(); {_EACH} c.WriteByte(1); c.Position = 0; {_EACH} c.ReadByte();",
    "StringReader": f"var c = new StringReader(new string('\\n', N)); {_EACH} c.ReadLine();",
    "Channel": f"var c = Channel.CreateUnbounded<int>(); {_EACH} c.Writer.TryWrite(i); "
    f"{_EACH} c.Reader.TryRead(out _);",
    "BufferBlock": f"var c = new BufferBlock<int>(); {_EACH} c.Post(i); {_EACH} c.Receive();",
}


def _run(work: str, size: int) -> None:
    run = movenext.run(f"const int N = {size}; {work}")
    assert run.outcome == "completed", run.ending


def figures() -> Iterator[Figure]:
    for name, work in _WORK.items():
        ratio = time_ratio(partial(_run, work, 4 * _SIZE), partial(_run, work, _SIZE), repeats=3)
        yield Figure(f"`{name}` ({_SIZE:,} to {4 * _SIZE:,})", ratio, "times", at_most=6)
