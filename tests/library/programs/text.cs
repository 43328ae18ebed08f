// Strings, chars, StringBuilder and encodings, with what they throw.
using System.Text;

Console.WriteLine($"{"a".CompareTo("d")} {string.Compare("b", "A")} {string.Compare("a", "C", true)} {string.Compare("ab", "abcd", StringComparison.Ordinal)} {string.Compare(null, "a")} {StringComparer.OrdinalIgnoreCase.Compare("a", "C")} {Comparer<string>.Default.Compare("a", "d")}");
Console.WriteLine($"{"straße é".ToUpper()} {"😀".Length} {"abcabc".LastIndexOf("bc", 3)} {"abc".IndexOfAny(['c', 'b'])} {"aXbx".Replace("x", "-", StringComparison.OrdinalIgnoreCase)} {"abc".IndexOf("")}");
Show("a,,b, c,d".Split(',', 3, StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries));
Show("a--b-c".Split(["--", "-"], StringSplitOptions.None));
Show(" a b ".Split(' ', StringSplitOptions.RemoveEmptyEntries));
Show("a,b".Split(',', 1));
Console.WriteLine(string.Join(',', new List<int> { 1, 2 }) + string.Join("", "abc".Reverse()) + string.Concat(new[] { 1, 2 }) + string.Concat("a", null, "b"));
Console.WriteLine($"{char.IsPunctuation('!')} {char.IsUpper("aB", 1)} {char.GetNumericValue('7')} {char.IsAsciiHexDigit('f')} {char.ConvertFromUtf32(0x1F600).Length} {char.Parse("x")}");
Try(() => "abc".Substring(4));
Try(() => "abc".Substring(-1));
Try(() => "abc".Substring(1, 3));
Try(() => "abc".Substring(1, -1));
Try(() => "abc".Remove(4));
Try(() => "abc".Remove(1, 5));
Try(() => "abc".Insert(4, "x"));
Try(() => "abc".Replace("", "x"));
Try(() => "abc".IndexOf('a', 4));
Try(() => "abc".Contains(null!));
Try(() => "abc".PadLeft(-1));
Try(() => new string('a', -1));
Try(() => string.Format("{", 1));
Try(() => string.Format("a}b", 1));
Try(() => string.Format("{a}", 1));
Try(() => string.Format("{0", 1));
Try(() => string.Format(null!, 1));

var builder = new StringBuilder("abc");
builder.Append(1.5).Append('-', 2).Append(true).AppendLine().AppendFormat("{0:D3}|{1,4}", 7, "x").Insert(0, 42).Replace("b", "BB").Remove(1, 2);
builder[0] = '#';
Console.WriteLine($"{builder} {builder.Length} {builder[1]} {builder[^1]} {builder.ToString(1, 3)}");
builder.Length--;
builder.Length = 3;
Console.WriteLine(builder.AppendJoin('+', 1, 2).Append($"{3:00}").Append((string?)null).Append(new[] { 'y', 'z' }));
Console.WriteLine($"{new StringBuilder().Capacity} {builder.Clear().Length} {new StringBuilder("a") == new StringBuilder("a")} {new StringBuilder("a").Equals(new StringBuilder("a"))}");
Try(() => builder[0]);
Try(() => builder.Remove(0, 1));
Try(() => builder.Insert(1, "x"));
Try(() => builder.Length = -1);

var bytes = Encoding.UTF8.GetBytes("é😀");
Console.WriteLine($"{bytes.Length} {Convert.ToHexString(bytes)} {Convert.ToBase64String(bytes)} {Encoding.UTF8.GetString(Convert.FromBase64String("aGk="))} {Encoding.UTF8.GetString(bytes).Length}");
Console.WriteLine(Spans());

static string Spans()
{
    ReadOnlySpan<char> text = "  key=value ";
    text = text.Trim();
    Span<int> numbers = new[] { 3, 1, 2 };
    numbers.Slice(1).Fill(7);
    int total = 0;
    foreach (var number in numbers) total += number;
    return $"{text[..text.IndexOf('=')].ToString()} {text[^1]} {total} {numbers.ToString()}";
}

static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
