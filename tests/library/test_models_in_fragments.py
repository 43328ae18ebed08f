"""Real models beside unknowns, and what is told of them. The results are model-labelled."""

import pytest

import movenext
from movenext.trace.events import TaskWaited

HANDLER = """
class Echo : HttpMessageHandler
{
    protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken token)
    {
        await Task.Delay(10);
        Console.Write("handled");
        return new HttpResponseMessage();
    }
}"""


def test_a_stream_that_a_stand_in_may_have_filled_is_unknown():
    source = """
    async Task<Order> UploadAsync(IFormFile file)
    {
        using var copy = new MemoryStream();
        await file.CopyToAsync(copy);
        copy.Position = 0;
        return await JsonSerializer.DeserializeAsync<Order>(copy);
    }
    record Order(int Id);"""
    assert movenext.explain(source).answer == "clear"


def test_the_programs_handler_runs_on_unknown_content():
    source = 'await new HttpClient(new Echo()).PostAsync("http://shop.invalid", forms.Build());'
    assert movenext.run(source + HANDLER).stdout == "handled"


def test_a_pasted_handler_has_an_inner_one():
    source = """class Passing : DelegatingHandler {
        protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken t)
            => await base.SendAsync(request, t);
    }"""
    assert movenext.run(source).outcome == "completed"


def test_a_models_task_goes_by_the_users_call():
    source = 'void Go_Click(object s, EventArgs e) => new HttpClient(new Echo()).GetAsync("http://a.invalid").Wait();'
    waited = [event.task.name for event in movenext.run(source + HANDLER).trace if isinstance(event, TaskWaited)]
    assert waited == ["HttpClient.GetAsync"]


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("var b = new BufferBlock<int>(); b.Post(1); b.Complete(); await b.Completion;", "output that nothing takes"),
        ("await new ActionBlock<int>(n => { }).Completion;", "nothing calls Complete"),
        ("await new BufferBlock<int>().ReceiveAsync();", "is empty"),
        ("var b = new BufferBlock<int>(new() { BoundedCapacity = 1 }); b.Post(1); await b.SendAsync(2);", "full"),
    ],
)
def test_a_block_says_why_it_hangs(source, told):
    (finding,) = movenext.explain(source).findings
    assert finding.id == "never-completed" and told in finding.message


@pytest.mark.parametrize(("workers", "found"), [(1, []), (2, ["data-race"])])
def test_only_a_parallel_block_races(workers, found):
    source = f"""var seen = new List<int>();
    var block = new ActionBlock<int>(n => seen.Add(n), new() {{ MaxDegreeOfParallelism = {workers} }});
    block.Post(1); block.Post(2); block.Complete();
    await block.Completion;
    Console.Write(seen.Count);"""
    assert [finding.id for finding in movenext.explain(source).findings] == found


def test_a_named_culture_changes_the_separators_or_stops():
    start = 'CultureInfo.CurrentCulture = new CultureInfo("de-DE"); await Task.Yield();'
    assert movenext.run(start + 'Console.Write($"{1234.5:N1}");').stdout == "1.234,5"
    with pytest.raises(movenext.SourceError, match="de-DE"):
        movenext.run(start + 'Console.Write($"{1234.5:C}");')
