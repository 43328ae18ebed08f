var home = new Uri("HTTPS://Shop.Invalid:8443/a/./b/../c d/%41%2f?q=1 2&r=é#top");
Console.WriteLine($"{home} {home.AbsoluteUri}");
Console.WriteLine($"{home.Scheme} {home.Host} {home.Port} {home.Authority} {home.AbsolutePath} {home.Query} {home.Fragment} {home.IsDefaultPort}");
Console.WriteLine(string.Join("|", home.Segments));
var root = new Uri("http://shop.invalid/api/v1?x=1");
foreach (string relative in new[] { "items/4", "/items", "../up", "?y=2", "#end", "", "//other.invalid", "https://else.invalid:443" })
    Console.WriteLine(new Uri(root, relative));
foreach (string bad in new[] { "", "items", "http://", "http://a.invalid:x/" })
    try { Console.WriteLine(new Uri(bad)); } catch (UriFormatException e) { Console.WriteLine(e.Message); }
Console.WriteLine($"{Uri.TryCreate("not a url", UriKind.Absolute, out _)} {new Uri("a/b", UriKind.Relative).IsAbsoluteUri}");
Console.WriteLine($"{Uri.EscapeDataString("a b&c/é~")} {Uri.UnescapeDataString("a%20b%C3%A9+")} {root == new Uri("http://SHOP.invalid:80/api/v1?x=1#f")}");
