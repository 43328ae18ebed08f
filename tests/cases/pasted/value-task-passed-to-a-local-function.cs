public ValueTask<int> ReadAsync(Memory<byte> buffer)
{
    var task = _inner.ReadAsync(buffer);
    if (task.IsCompletedSuccessfully)
    {
        return new ValueTask<int>(task.Result);
    }
    return Awaited(task);

    static async ValueTask<int> Awaited(ValueTask<int> t) => await t;
}
