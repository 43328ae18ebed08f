using System.Globalization;

var comma = (CultureInfo)CultureInfo.InvariantCulture.Clone();
comma.NumberFormat.NumberDecimalSeparator = ",";
comma.NumberFormat.NumberGroupSeparator = ".";
Console.WriteLine($"{1234.5.ToString("N1", comma)} {string.Format(comma, "{0}", 0.5m)} {double.Parse("1.000,5", comma)}");
await Inside();
Console.WriteLine(2.5);
Console.WriteLine($"{(1, "b").CompareTo((1, "a"))} {(1, 2).Equals((1, 2))} {Comparer<(int, int)>.Default.Compare((1, 2), (2, 1))}");

async Task Inside()
{
    CultureInfo.CurrentCulture = comma;
    await Task.Delay(1);
    Console.WriteLine($"{2.5} {await Task.Run(() => "" + 0.25f)} {2.5.ToString(CultureInfo.InvariantCulture)} {FormattableString.Invariant($"{2.5}")}");
    Console.WriteLine($"{string.Create(CultureInfo.InvariantCulture, $"{1.5}")} {decimal.Parse("1,5") * 2} {System.Text.Json.JsonSerializer.Serialize(1.5)}");
}
