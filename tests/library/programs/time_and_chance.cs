// Fixed dates, spans of time, seeded random numbers and identifiers.
var date = new DateTime(2023, 3, 5, 7, 8, 9, 120);
foreach (var format in new[] { "d", "D", "f", "g", "M", "o", "R", "s", "t", "u", "Y", "yy/M/d h:m:s.FFFF t", "dddd 'the' d MMMM", @"HH\hmm zzz z", "%d" })
    Console.WriteLine(date.ToString(format));
Console.WriteLine($"{date.AddYears(1).DayOfYear} {date.AddHours(-8):s} {date.TimeOfDay} {date.Kind} {DateTime.DaysInMonth(2024, 2)} {DateTime.MaxValue:o} {date.Ticks}");
Console.WriteLine($"{DateTime.Parse("2020-02-03T04:05:06.5"):o} {DateTime.Parse("12/31/1999"):s} {DateTime.TryParse("soon", out _)}");
var there = new DateTimeOffset(2024, 1, 1, 9, 0, 0, TimeSpan.FromHours(5.5));
Console.WriteLine($"{there} {there:o} {there.UtcDateTime:o} {there.ToUnixTimeSeconds()} {there == there.ToUniversalTime()} {DateTimeOffset.FromUnixTimeMilliseconds(1500):u}");
Try(() => new DateTime(2023, 2, 30));
Try(() => DateTime.MinValue.AddDays(-1));
Try(() => DateTime.Parse("2020-13-01"));
var span = -new TimeSpan(2, 3, 4, 5, 678);
Console.WriteLine($@"{span} {span:G} {span:d\.hh} {span:%h} {span.Minutes} {span.TotalDays:F3} {TimeSpan.FromSeconds(90)} {TimeSpan.FromMinutes(1, 30)} {TimeSpan.FromSeconds(0.0001234567)} {TimeSpan.Parse("-1.02:03")}");
Try(() => span.ToString("hh:mm"));
Try(() => TimeSpan.FromDays(1e20));
Try(() => TimeSpan.Parse("soon"));
Try(() => TimeSpan.MaxValue + TimeSpan.FromTicks(1));

var random = new Random(42);
Console.WriteLine($"{random.Next()} {random.Next(100)} {random.Next(-5, 5)} {random.NextDouble()} {random.Next(int.MinValue, int.MaxValue)} {random.NextInt64(1000)} {random.NextInt64()} {random.NextSingle()}");
Console.WriteLine($"{new Random(-3).Next()} {new Random(int.MaxValue).Next()} {new Random(0).Next()}");
int[] deck = [1, 2, 3, 4, 5];
random.Shuffle(deck);
Console.WriteLine(string.Join(",", deck));
Try(() => random.Next(2, 1));
Try(() => random.Next(-1));
var id = Guid.Parse("{0F8FAD5B-D9CB-469F-A165-70867728950E}");
Console.WriteLine($"{id} {id:N} {id == new Guid(id.ToString())} {Guid.NewGuid() == Guid.NewGuid()} {Guid.TryParse("x", out _)}");

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
