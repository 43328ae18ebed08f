ReadOnlySpan<char> text = "go on";
Span<char> letters = ['g', 'o'];
Console.WriteLine($"{text is "go on"} {text[..2] is "go"} {text is not "go"} {letters is "go" or "stop"} {text[..0] is ""}");
Console.WriteLine(text[3..] switch { "off" => 0, "on" => 1, _ => 2 });
