using System.Globalization;

var day = new DateOnly(2024, 2, 28);
Console.WriteLine($"{day} {day.AddDays(2):yyyy-MM-dd} {day.DayOfWeek} {day.AddMonths(1) > day} {day.DayNumber} {day:O} {DateOnly.Parse("2024-03-01").Month}");
var time = new TimeOnly(13, 5);
Console.WriteLine($"{time} {time.AddHours(12):HH:mm:ss} {time.Hour} {day.ToDateTime(time)} {DateOnly.FromDateTime(new DateTime(2020, 1, 2, 3, 4, 5))}");
Console.WriteLine(DateTime.ParseExact("05.03.2024 07:08", "dd.MM.yyyy HH:mm", CultureInfo.InvariantCulture));
Console.WriteLine(DateOnly.ParseExact("2024 Mar 5", "yyyy MMM d"));
Console.WriteLine(DateTime.TryParseExact("2024-13-01", "yyyy-MM-dd", null, DateTimeStyles.None, out _));
Console.WriteLine($"{BitConverter.ToString(BitConverter.GetBytes(258))} {BitConverter.ToInt16([1, 2, 3], 1)} {BitConverter.DoubleToInt64Bits(1.0)} {BitConverter.IsLittleEndian}");
Console.WriteLine($"{new Exception().HResult:X} {new TaskCanceledException().HResult:X} {new TimeoutException().HResult:X} {new IOException { HResult = 5 }.HResult}");
Console.WriteLine($"{Path.Combine("a", "b.txt")} {Path.GetExtension("a/b.txt")} {Path.GetFileName("a/b.txt")} {Path.GetFileNameWithoutExtension("a/b.c.txt")} {Path.GetDirectoryName("a/b/c")}");
