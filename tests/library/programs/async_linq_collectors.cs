var words = Words();
Console.WriteLine(string.Join(" ", await words.ToHashSetAsync(StringComparer.OrdinalIgnoreCase)));
Console.WriteLine(string.Join(" ", await words.ToDictionaryAsync(w => w, w => w.Length)));
foreach (var group in await words.ToLookupAsync(w => w.Length)) Console.WriteLine($"{group.Key}: {string.Join(",", group)}");
try { await words.ToDictionaryAsync(w => w.Length); }
catch (ArgumentException e) { Console.WriteLine(e.Message); }

static async IAsyncEnumerable<string> Words()
{
    try
    {
        foreach (var word in new[] { "ant", "bear", "ANT", "cat" })
        {
            await Task.Yield();
            Console.Write($"({word}) ");
            yield return word;
        }
    }
    finally { Console.WriteLine("closed"); }
}
