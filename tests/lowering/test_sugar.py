"""What each shorthand evaluates, how often and in what order."""

import pytest

import movenext

SURROUNDINGS = """
var box = new Box();
int[] cells = [1, 2, 3];
%s
static T Say<T>(T value) { Console.Write($"{value} "); return value; }
struct Point { public int X; }
record Pair(int A, int B);
class Box : IDisposable
{
    public Point Corner;
    public ref int Alias { get { Console.Write("alias "); return ref Corner.X; } }
    public string Name { get { Console.Write("get "); return field; } set { Console.Write("set "); field = value; } }
    public List<int> Items { get { Console.Write("items "); return field; } } = [];
    public void Deconstruct(out int a, out int b) { Console.Write("apart "); (a, b) = (1, 2); }
    public void Dispose() => Console.Write("dispose ");
    public override string ToString() => "box";
}
"""


@pytest.mark.parametrize(
    ("statements", "output"),
    [
        ("cells[Say(0)] += Say(5); Say(cells[0]);", "0 5 6"),
        ("int i = 0; cells[i] += i = 2; Say(cells[0]);", "3"),
        ("Say(Say(box).Corner.X++); Say(box.Corner.X);", "box 0 1"),
        ('Say(box).Name ??= Say("a"); Say(box).Name ??= Say("b");', "box get a set box get"),
        ("Say(box)?.Items?.Add(Say(1)); box = null; Say(box?.Items[Say(2)] ?? 3);", "box items 1 3"),
        ("cells[^Say(1)]++; Say(cells[Say(1)..][^1]);", "1 1 4"),
        ("_ = new Box { Items = { Say(1), Say(2) } };", "items 1 items 2"),
        ("var a = new Pair(1, 2); var b = a with { B = 3 }; Say(a.B); Say(b.B);", "2 3"),
        ("List<int> all = [Say(0), .. cells, Say(4)]; Say(string.Concat(all));", "0 4 01234"),
        ("(cells[Say(0)], cells[Say(1)]) = Say(box); Say(cells[1]);", "0 1 box apart 2"),
        ("(cells[0], cells[1]) = (cells[1], cells[0]); Say(string.Concat(cells));", "213"),
        ("Say((Say(1), Say(2)) == (Say(3), Say(4)));", "1 2 3 4 False"),
        ("(int, int)? none = null; Say(none != (1, 2)); Say(none == none);", "True True"),
        ("Say(Say<object>(box) is Box(1, > 1 and var b) { Name: null } ? b : 0);", "box apart get 2"),
        ("Say(cells is [1, .. var rest, 3] ? rest.Length : -1); Say(cells is [_, _] or []);", "1 False"),
        ("int x = 1; Say(x switch { 1 when (x = 2) < 0 => 0, 1 => 1, _ => 2 });", "1"),
        (
            "try { Say(Say(1) switch { 2 => 0 }); } catch (InvalidOperationException e) { Say(e.GetType().Name); }",
            "1 SwitchExpressionException",
        ),
        ("box.Alias += 2; (box.Alias, _) = (box.Corner.X + 1, 0); Say(box.Corner.X);", "alias alias 3"),
        ("int x = 1; Show(x, await Task.FromResult(++x)); void Show(in int a, int b) => Say(a);", "2"),
        (
            "await Use([box]); async Task Use<T>(T[] all) => Say(all[0]?.Equals(await Task.FromResult(box)));",
            "True",
        ),
        ("foreach (var n in cells) { cells = [9]; Say(n); }", "1 2 3"),
        ("using (box) { box = null; Say(1); } using (box) Say(2);", "1 dispose 2"),
    ],
)
def test_evaluation(statements, output):
    assert movenext.run(SURROUNDINGS % statements).stdout.strip() == output
