// A dispatch passes a whole range of states on to each try, and a return waits for every finally around it.
await foreach (var n in Counts()) Console.WriteLine(n);
Console.WriteLine(await Nested());

static async Task<int> Nested()
{
    await Task.Yield();
    try
    {
        await Task.Yield(); await Task.Yield();
        try
        {
            for (int i = 0; i < 3; i++)
            {
                try
                {
                    await Task.Yield(); await Task.Yield(); await Task.Yield(); await Task.Yield();
                    await Task.Yield(); await Task.Yield(); await Task.Yield();
                    if (i == 0) continue;
                    return i;
                }
                finally { await Task.Yield(); Console.WriteLine($"inner {i}"); }
            }
        }
        finally { await Task.Yield(); Console.WriteLine("middle"); }
    }
    finally { await Task.Yield(); Console.WriteLine("outer"); }
    return -1;
}

static async IAsyncEnumerable<int> Counts()
{
    yield return 0;
    try
    {
        yield return 1; yield return 2; yield return 3; await Task.Yield();
        yield return 4; yield return 5; yield return 6; yield return 7;
    }
    finally { Console.WriteLine("closed"); }
}
