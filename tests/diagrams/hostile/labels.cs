// Text that means something to Mermaid, DOT, XML or Markdown.
var end = new TaskCompletionSource<List<int>>();
Console.WriteLine("say \"hi\"; #35; end\n<script>alert(1)</script> & %% `x` 日本語 é 😀");
Console.WriteLine("%%{init: {'theme':'dark'}}%% $$x$$ <br/> ]]> \0 \u001b \ud800 \uffff");
if ($"{end}" != "a|b --> c; direction TB")
    await Größe<string>("\"; # <T> end \\N &lt; *a* www.example.com fa:fa-user direction LR");
await Größe<int>(@"two
end");
await end.Task;

static async Task Größe<T>(string 文字) => await Task.Delay(文字.Length);
