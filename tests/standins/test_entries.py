import pytest

import movenext
from movenext.pipeline import Snippet

SHOP = """
class Shop
{
    public async Task Open() { await Stock(); Console.Write("open"); }
    public async Task Close() { await Task.Yield(); Console.Write("closed"); }
    async Task Stock() { await Task.Yield(); Console.Write("stocked "); }
    public string Name() => "corner shop";
}
"""


def names(source):
    return [entry.name for entry in Snippet(source).entries]


def test_entries_are_the_concurrent_methods_that_nobody_calls():
    assert names(SHOP) == ["Open", "Close"]


def test_a_handler_comes_before_other_uncalled_methods():
    assert names("async Task Spare() => await X(); async void Go(object s, EventArgs e) => await Y();") == ["Go"]


def test_each_endpoint_is_an_entry():
    source = 'app.MapGet("/a", () => 1); app.MapPost("/b", async () => await Task.Yield()); app.Run();'
    assert names(source) == ["GET /a", "POST /b"]


def test_a_main_that_only_starts_the_application_gives_way_to_its_handlers():
    source = """
        class Program { static void Main() { Application.Run(new Form1()); } }
        class Form1 : Form { async void Go(object sender, EventArgs e) => await Task.Delay(1); }
    """
    assert names(source) == ["Go"]


@pytest.mark.parametrize(("entry", "printed"), [("Close", "closed"), ("Shop.Stock", "stocked ")])
def test_an_entry_can_be_asked_for(entry, printed):
    assert movenext.run(SHOP, entry=entry).stdout == printed


def test_a_misspelled_entry_gets_a_suggestion():
    with pytest.raises(movenext.SourceError, match="no entry point named 'Clos'; try 'Close'"):
        movenext.run(SHOP, entry="Clos")


def test_declarations_alone_have_nothing_to_run():
    with pytest.raises(movenext.SourceError, match="nothing to run"):
        movenext.run("interface IShop { Task Open(); }")


def test_classes_that_need_each_other_can_still_be_supplied():
    source = """
        class A { B b; public async Task Go() { await Task.Yield(); Console.Write(b.Name()); } }
        class B { A a; public string Name() => "b"; }
    """
    assert movenext.run(source).stdout == "b"
