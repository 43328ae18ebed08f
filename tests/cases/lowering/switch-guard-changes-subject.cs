var gauge = new Gauge();
switch (gauge)
{
    case { Level: 0 } when await Raise(gauge):
        Console.WriteLine("never");
        break;
    case { Level: 0 }:
        Console.WriteLine("the level that was read first");
        break;
    default:
        Console.WriteLine("the new level");
        break;
}

static async Task<bool> Raise(Gauge gauge)
{
    await Task.Yield();
    gauge.Level++;
    return false;
}

class Gauge { public int Level { get; set; } }
