using System.Text;
using System.Text.RegularExpressions;

namespace System;

public enum UriKind { RelativeOrAbsolute, Absolute, Relative }
public enum UriPartial { Scheme, Authority, Path, Query }
public class UriFormatException(string textString) : FormatException(textString);

// Only the web's schemes are modeled, with ASCII host names.
public class Uri
{
    public static readonly string UriSchemeHttp = "http", UriSchemeHttps = "https";
    const string Unreserved = "-._~", Reserved = "!$&'()*+,;=:/?#[]@";
    static readonly Regex Parts = new(@"^(https?|wss?|ftp)://(?:([^/?#@]*)@)?([^/?#:]*)(?::([^/?#]*))?([^?#]*)([^#]*)(.*)$", RegexOptions.IgnoreCase);

    readonly string scheme, user, host, path, query, fragment;
    readonly int port;

    public Uri(string uriString) : this(uriString, UriKind.Absolute) { }
    public Uri(Uri baseUri, Uri relativeUri) : this(baseUri, relativeUri?.OriginalString) { }
    public Uri(Uri baseUri, string relativeUri) : this(baseUri.Resolve(relativeUri ?? "")) { }

    public Uri(string uriString, UriKind uriKind)
    {
        ArgumentNullException.ThrowIfNull(uriString);
        OriginalString = uriString;
        if (Fault(uriString, uriKind) is { } fault) throw new UriFormatException(fault);
        Match parts = Parts.Match(uriString.Trim());
        if (!parts.Success) return;
        string Part(int number) => parts.Groups[number].Value;
        (scheme, user, host) = (Part(1).ToLowerInvariant(), Part(2), Part(3).ToLowerInvariant());
        port = Part(4) == "" ? DefaultPort : int.Parse(Part(4));
        (path, query, fragment) = (WithoutDots(Canonical(Part(5).Replace('\\', '/'))), Canonical(Part(6)), Canonical(Part(7)));
    }

    public string OriginalString { get; }
    public bool IsAbsoluteUri => scheme != null;
    public string Scheme => Absolute.scheme;
    public string UserInfo => Absolute.user;
    public string Host => Absolute.host;
    public int Port => Absolute.port;
    public string AbsolutePath => Absolute.path;
    public string LocalPath => UnescapeDataString(AbsolutePath);
    public string Query => Absolute.query;
    public string Fragment => Absolute.fragment;
    public string PathAndQuery => AbsolutePath + Query;
    public bool IsDefaultPort => Port == DefaultPort;
    public bool IsFile => Scheme == "file";
    public bool IsLoopback => Host == "localhost" || Host.StartsWith("127.");
    public string Authority => IsDefaultPort ? Host : $"{Host}:{Port}";
    public string AbsoluteUri => GetLeftPart(UriPartial.Query) + Fragment;
    public string[] Segments => Regex.Matches(AbsolutePath, "[^/]*/|[^/]+").Select(match => match.Value).ToArray();

    public string GetLeftPart(UriPartial part) => part switch
    {
        UriPartial.Scheme => $"{Scheme}://",
        UriPartial.Authority => $"{Scheme}://{user}{(user == "" ? "" : "@")}{Authority}",
        UriPartial.Path => GetLeftPart(UriPartial.Authority) + path,
        _ => GetLeftPart(UriPartial.Path) + query,
    };

    // It unescapes whatever would not change the meaning.
    public override string ToString() =>
        IsAbsoluteUri ? Unescape(AbsoluteUri, unit => !$"{Reserved}%\\".Contains(unit)) : OriginalString;

    public override bool Equals(object comparand) =>
        comparand is string text ? TryCreate(text, UriKind.RelativeOrAbsolute, out Uri parsed) && Equals(parsed) : Identity == (comparand as Uri)?.Identity;
    public override int GetHashCode() => Identity.GetHashCode();
    public static bool operator ==(Uri uri1, Uri uri2) => Equals(uri1, uri2);
    public static bool operator !=(Uri uri1, Uri uri2) => !Equals(uri1, uri2);

    public static bool TryCreate(string uriString, UriKind uriKind, out Uri result)
    {
        result = uriString != null && Fault(uriString, uriKind) == null ? new Uri(uriString, uriKind) : null;
        return result is not null;
    }

    public static string EscapeDataString(string stringToEscape) => Escape(stringToEscape, Unreserved);
    public static string UnescapeDataString(string stringToUnescape) => Unescape(stringToUnescape, _ => true);

    Uri Absolute => IsAbsoluteUri ? this : throw new InvalidOperationException("This operation is not supported for a relative URI.");
    int DefaultPort => scheme switch { "ftp" => 21, "http" or "ws" => 80, _ => 443 };
    string Identity => IsAbsoluteUri ? $"{scheme}://{Authority}{PathAndQuery}" : OriginalString;

    static string Fault(string text, UriKind kind)
    {
        Match parts = Parts.Match(text.Trim());
        if (!parts.Success)
        {
            if (Regex.IsMatch(text, @"^\s*[A-Za-z][\w+.-]*:") || (kind == UriKind.Absolute && Regex.IsMatch(text, @"^\s*[/\\]")))
                throw Model.NotModeled("a Uri that is not a web address");
            if (kind != UriKind.Absolute) return null;
            return text == "" ? "Invalid URI: The URI is empty." : "Invalid URI: The format of the URI could not be determined.";
        }
        string host = parts.Groups[3].Value, port = parts.Groups[4].Value;
        if (Regex.IsMatch(host, @"^\[|[^ -~]|^(?!((0|[1-9]\d*)\.){3}(0|[1-9]\d*)$)(\d[\dxa-f]*\.?)+$")) throw Model.NotModeled("this kind of host in a Uri");
        if (kind == UriKind.Relative)
            return "A relative URI cannot be created because the 'uriString' parameter represents an absolute URI.";
        if (!Regex.IsMatch(host, @"^\w[\w.-]*$")) return "Invalid URI: The hostname could not be parsed.";
        return port == "" || ushort.TryParse(port, out _) ? null : "Invalid URI: Invalid port specified.";
    }

    string Resolve(string relative)
    {
        if (!IsAbsoluteUri) throw new ArgumentOutOfRangeException("baseUri");
        if (Regex.IsMatch(relative, @"^[A-Za-z][\w+.-]*:")) return relative;
        if (relative.StartsWith("//")) return $"{scheme}:{relative}";
        return relative switch
        {
            "" => OriginalString,
            ['#', ..] => GetLeftPart(UriPartial.Query) + relative,
            ['?', ..] => GetLeftPart(UriPartial.Path) + relative,
            ['/', ..] => GetLeftPart(UriPartial.Authority) + relative,
            _ => GetLeftPart(UriPartial.Authority) + path[..(path.LastIndexOf('/') + 1)] + relative,
        };
    }

    static string WithoutDots(string path)
    {
        var kept = new List<string>();
        string[] segments = path.Split('/')[1..];
        foreach (string segment in segments)
        {
            if (segment == ".." && kept.Count > 0) kept.RemoveAt(kept.Count - 1);
            if (segment is not ("." or "..")) kept.Add(segment);
        }
        if (segments is [.., "." or ".."]) kept.Add("");
        return "/" + string.Join("/", kept);
    }

    static string Canonical(string part)
    {
        part = Unescape(Regex.Replace(part, "%(?![0-9A-Fa-f]{2})", "%25"), unit => IsPlain(unit, Unreserved));
        return Escape(part, $"{Unreserved}{Reserved}%");
    }

    static bool IsPlain(char unit, string marks) => char.IsAsciiLetterOrDigit(unit) || marks.Contains(unit);

    internal static string Escape(string text, string marks) =>
        string.Concat(Encoding.UTF8.GetBytes(text).Select(code => IsPlain((char)code, marks) ? $"{(char)code}" : $"%{code:X2}"));

    static string Unescape(string text, Func<char, bool> isWanted) =>
        Regex.Replace(text, "%[0-7][0-9A-Fa-f]|(%[89A-Fa-f][0-9A-Fa-f])+", escapes =>
        {
            byte[] bytes = escapes.Value.Split('%')[1..].Select(digits => Convert.ToByte(digits, 16)).ToArray();
            string plain = Encoding.UTF8.GetString(bytes);
            return plain.All(unit => unit != '\uFFFD' && isWanted(unit)) ? plain : escapes.Value;
        });
}

public class UriBuilder(string scheme = "http", string host = "localhost", int port = -1, string pathValue = "/")
{
    public UriBuilder(string uri) : this(new Uri(uri.Contains("://") ? uri : $"http://{uri}")) { }

    public UriBuilder(Uri uri) : this(uri.Scheme, uri.Host, uri.Port, uri.AbsolutePath) =>
        (Query, Fragment) = uri.UserInfo == "" ? (uri.Query, uri.Fragment) : throw Model.NotModeled("a user's name in a UriBuilder");

    public string Scheme { get; set; } = scheme;
    public string Host { get; set; } = host;
    public int Port { get; set; } = port;
    public string Path { get; set => field = Escaped(value); } = Escaped(pathValue);
    public string Query { get; set => field = Marked('?', value); } = "";
    public string Fragment { get; set => field = Marked('#', value); } = "";
    public Uri Uri => new(ToString());

    public override string ToString() => $"{Scheme}://{Host}{(Port == -1 ? "" : $":{Port}")}{Marked('/', Path)}{Query}{Fragment}";

    static string Escaped(string path) => string.IsNullOrEmpty(path) ? "/" : Uri.Escape(path, "-._~!$&'()*+,;=:/[]@%");
    static string Marked(char mark, string part) => string.IsNullOrEmpty(part) ? "" : part[0] == mark ? part : mark + part;
}
