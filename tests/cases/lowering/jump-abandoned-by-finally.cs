// A return is forgotten when a finally throws on the way out and a catch carries on, also under a finally that awaits.
Console.WriteLine(await Work());

static async Task<string> Work()
{
    try
    {
        try
        {
            try { return "abandoned"; }
            finally { throw new FormatException(); }
        }
        catch (FormatException) { Console.WriteLine("caught"); }
    }
    finally { await Task.Yield(); }
    return "carried on";
}
