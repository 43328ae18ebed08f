using System.Text.RegularExpressions;

Console.WriteLine($"{Regex.IsMatch("abc", @"^\w+$")} {Regex.IsMatch("ABC", "b", RegexOptions.IgnoreCase)} {Regex.IsMatch("a", @"a\z")}");
var match = Regex.Match("id: 42-x", @"(?<number>\d+)-(\w)(z)?");
Console.WriteLine($"{match.Success} {match.Index} {match.Length} {match.Groups["number"]} {match.Groups[1].Value} {match.Groups[2].Success} {match.Groups[3]} {match.Groups.Count}");
Console.WriteLine($"{Regex.Match("a", "b").Success} [{Regex.Match("a", "b").Groups[1].Value}]");
var words = new Regex(@"[a-z]+", RegexOptions.Compiled);
foreach (Match word in words.Matches("one, two")) Console.Write(word.Value + ";");
Console.WriteLine($"{words.Matches("a b c").Count} {words.Matches("a bb").Select(m => m.Length).Sum()} {words.Count("a b")} {words}");
Console.WriteLine(Regex.Replace("2024-05", @"(\d+)-(?<month>\d+)", "${month}/$1 $$ $& $9"));
Console.WriteLine(words.Replace("a1b", m => m.Value.ToUpper()));
Console.WriteLine(string.Join("|", Regex.Split("a, b;c", @"[,;]\s*")) + " " + string.Join("|", Regex.Split("a-b", "(-)")));
Console.WriteLine(Regex.Escape("a.b c-d*"));
