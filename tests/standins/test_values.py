import pytest

import movenext


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("foreach (var row in rows) Console.Write(row.Name);", "‹rows[0].Name›‹rows[1].Name›‹rows[2].Name›"),
        ('while (cursor.Advance()) Console.Write("x");', "xxx"),
        ("for (int i = 0; i < 2; i++) while (!feed.AtEnd) Console.Write(i);", "000111"),
        ("settings.Size = 5; int size = settings.Size; Console.Write(size + 1);", "6"),
        ('if (reply.Code != 200) throw new Exception(); Console.Write("on");', "on"),
        ("List<int> ids = await api.GetIdsAsync(); Console.Write(ids.Sum());", "6"),
        ("var load = api.LoadAsync(); Task<string> text = load; Console.Write((await text).Length > 0);", "True"),
        ('try { throw new RowException("bad"); } catch (RowException e) { Console.Write(e.Message); }', "bad"),
        ("count++; count += 2; Console.Write(count);", "6"),
    ],
)
def test_what_stand_ins_are_as_values(source, printed):
    assert movenext.run(source).stdout == printed


@pytest.mark.parametrize(
    "source",
    [
        "var block = new ActionBlock<int>(n => Console.Write(n));",
        "worker.RunWorkerAsync();",
        "BlockingCollection<int>.TakeFromAny(queues, out int item);",
        "Application.DoEvents();",
        "AsyncContext.Run(() => Task.Delay(1));",
        "await Task.Delay(5).TimeoutAfter(1);",
    ],
)
def test_an_unmodeled_scheduler_stops_the_run(source):
    with pytest.raises(movenext.SourceError) as refusal:
        movenext.run(f"using Vendor;\n{source}")
    assert [(each.cause, each.line) for each in refusal.value.diagnostics] == [("not-modeled", 2)]


def test_only_made_up_text_is_spared_a_format_exception():
    assert movenext.run("string text = box.Text; Console.Write(int.Parse(text.ToUpper()));").stdout == "3"
    assert movenext.run('string text = box.Text; int.Parse("‹3›");').exception == "System.FormatException"


def test_a_collection_of_stand_ins_takes_its_declared_type():
    source = "List<Row> rows = Load(); Dictionary<int, int> sizes = rows.ToDictionary(r => r.Id, r => r.Size);"
    assert movenext.run(f"{source} Console.Write(sizes[2] + Convert.ToInt32(rows[0].Size));").stdout == "5"


def test_a_static_member_of_a_type_parameter_is_never_made_up():
    source = """using System.Numerics;
    static T Start<T>() where T : INumber<T> => T.AdditiveIdentity + T.MultiplicativeIdentity;
    static T Read<T>(string text) where T : IParsable<T> => T.Parse(text, null);
    Console.WriteLine(Start<int>());
    Console.WriteLine(Read<int>("42"));"""
    with pytest.raises(movenext.SourceError, match=r"T\.Parse") as refusal:
        movenext.run(source)
    assert (refusal.value.stdout, refusal.value.diagnostics[0].cause) == ("1\n", "not-modeled")
