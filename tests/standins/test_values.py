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
        "var worker = new BackgroundWorker();",
        "Application.DoEvents();",
        "AsyncContext.Run(() => Task.Delay(1));",
        "await Task.Delay(5).TimeoutAfter(1);",
    ],
)
def test_an_unmodeled_scheduler_stops_the_run(source):
    with pytest.raises(movenext.SourceError) as refusal:
        movenext.run(f"using Vendor;\n{source}")
    assert [(each.cause, each.line) for each in refusal.value.diagnostics] == [("not-modeled", 2)]
