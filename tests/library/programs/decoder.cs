using System.Text;
var bytes = Encoding.UTF8.GetBytes("añb€c");
var decoder = Encoding.UTF8.GetDecoder();
var chars = new char[8]; var text = new StringBuilder();
var stream = new MemoryStream(bytes); var two = new byte[2];
for (int n; (n = await stream.ReadAsync(two)) > 0;) text.Append(chars, 0, decoder.GetChars(two, 0, n, chars, 0));
Console.WriteLine($"{text} {bytes.Length}");
