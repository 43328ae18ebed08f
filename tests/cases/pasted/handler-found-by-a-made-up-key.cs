private readonly Dictionary<string, IHandler> _handlers = new() { ["order"] = new OrderHandler() };
public async Task DispatchAsync(Envelope e)
{
    if (!_handlers.TryGetValue(e.Type, out var handler)) throw new InvalidOperationException("no handler");
    await handler.HandleAsync(e.Body);
}
