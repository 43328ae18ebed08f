using System.Collections;

var words = new List<Word> { new("b"), new("a") };
words.Sort();
words.Sort(new ByText());
Console.WriteLine($"{string.Join(",", words)} {new HashSet<Word>(words, new ByText()).Count} {words[0]:x}");
Console.WriteLine(new Bag().Sum());
IFormattable formattable = $"{1.5:F2} {words[0]}";
FormattableString text = $"{{{2,3}}} {"s"}";
Console.WriteLine($"{formattable.ToString(null, null)}|{text.Format}|{text.ArgumentCount}|{text.GetArgument(1)}|{text}");
Console.WriteLine(FormattableString.Invariant($"{3}") + Choices.Of($"{4}") + Choices.Of((FormattableString)$"5"));
Console.WriteLine(new Longest().Compare("ab", "c"));

static class Choices
{
    public static string Of(string text) => "string";
    public static string Of(FormattableString text) => "formattable";
}
class Word(string text) : IComparable<Word>, IFormattable
{
    public string Text => text;
    public int CompareTo(int other) => throw new Exception("int");
    public int CompareTo(Word other) => text.CompareTo(other.Text);
    public string ToString(int a, int b) => "ints";
    public string ToString(string format, IFormatProvider provider) => text + format;
    public override string ToString() => text;
}
class ByText : IComparer<Word>, IEqualityComparer<Word>
{
    public int Compare(string x, string y) => throw new Exception("strings");
    public int Compare(Word x, Word y) => y.CompareTo(x);
    public bool Equals(int x, int y) => throw new Exception("ints");
    public bool Equals(Word x, Word y) => true;
    public int GetHashCode(Word word) => 0;
}
class Bag : IEnumerable<int>
{
    public string GetEnumerator() => "not this one";
    IEnumerator<int> IEnumerable<int>.GetEnumerator() { yield return 4; }
    IEnumerator IEnumerable.GetEnumerator() => null;
}
class Longest : Comparer<string> { public override int Compare(string x, string y) => x.Length - y.Length; }
