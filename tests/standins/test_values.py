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
        ("List<int> ids = await api.GetIdsAsync(); Console.Write(ids.Sum());", "‹api.GetIdsAsync().Sum()›"),
        ("var load = api.LoadAsync(); Task<string> text = load; Console.Write(await text);", "‹api.LoadAsync()›"),
        ('try { throw new RowException("bad"); } catch (RowException e) { Console.Write(e.Message); }', "bad"),
        ("count++; count += 2; Console.Write(count);", "‹++count + 2›"),
    ],
)
def test_what_stand_ins_are_as_values(source, printed):
    assert movenext.run(source).stdout == printed


@pytest.mark.parametrize(
    "source",
    [
        "var block = new JoinableTaskCollection(context); block.Join();",
        "BlockingCollection<int>.TakeFromAny(queues, out int item);",
        "Dispatcher.PushFrame(frame);",
        "var ended = Task.Delay(5).WaitFor(1);",
    ],
)
def test_an_unmodeled_scheduler_is_passed_over_and_named(source):
    run = movenext.run(f"using Vendor;\n{source} Console.Write(1);")
    assert (run.stdout, run.assumptions[-1].partition(":")[0]) == ("1", "Not modeled, and passed over")


def test_only_an_unknown_is_spared_a_format_exception():
    parsed = movenext.run("string text = box.Text; Console.Write(int.Parse(text.ToUpper()));")
    assert parsed.stdout == "‹Int32.Parse(box.Text.ToUpper())›"
    assert movenext.run('string text = box.Text; int.Parse("‹3›");').exception == "System.FormatException"


def test_a_collection_of_unknowns_takes_its_declared_type():
    source = "List<Row> rows = Load(); Dictionary<int, int> sizes = rows.ToDictionary(r => r.Id, r => r.Size);"
    assert movenext.run(f"{source} Console.Write(sizes[2]);").stdout == "‹Load().ToDictionary()[2]›"


def test_a_static_member_of_a_type_parameter_is_never_made_up():
    source = """using System.Numerics;
    static T Start<T>() where T : INumber<T> => T.AdditiveIdentity + T.MultiplicativeIdentity;
    static T Read<T>(string text) where T : IParsable<T> => T.Parse(text, null);
    Console.WriteLine(Start<int>());
    Console.WriteLine(Read<int>("42"));"""
    with pytest.raises(movenext.SourceError, match=r"T\.Parse") as refusal:
        movenext.run(source)
    assert (refusal.value.stdout, refusal.value.diagnostics[0].cause) == ("1\n", "not-modeled")


@pytest.mark.parametrize("number", ["int", "double", "decimal", "decimal?"])
@pytest.mark.parametrize("operator", ["Sum", "Average", "Max"])
def test_a_real_list_with_an_unknown_number_in_it_adds_up_to_an_unknown(number, operator):
    source = f"var prices = new List<{number}> {{ 1, shop.Price }}; Console.Write(prices.{operator}());"
    assert movenext.run(source).stdout.startswith("‹")


@pytest.mark.parametrize(
    "search",
    ["prices.Contains(2m)", "prices.IndexOf(2m)", "prices.ToHashSet().Contains(2m)", "prices.Skip(1).Contains(2m)"],
)
def test_a_search_that_meets_an_unknown_has_an_unknown_result(search):
    source = f"var prices = new List<decimal> {{ 1m, order.Price }}; Console.Write({search});"
    assert movenext.run(source).stdout.startswith("‹")
    assert movenext.run(source.replace("2m", "1m").replace("Skip(1)", "Skip(0)")).stdout in ("True", "0")
