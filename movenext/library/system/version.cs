namespace System;

public sealed class Version : IComparable<Version>, IEquatable<Version>
{
    readonly int[] parts;

    public Version(int major, int minor) => parts = [major, minor];
    public Version(int major, int minor, int build) => parts = [major, minor, build];
    public Version(int major, int minor, int build, int revision) => parts = [major, minor, build, revision];

    public Version(string version) => parts = version.Split('.') is { Length: >= 2 and <= 4 } written
        ? Array.ConvertAll(written, part => int.Parse(part))
        : throw new ArgumentException("Version string portion was too short or too long.", "input");

    public int Major => parts[0];
    public int Minor => parts[1];
    public int Build => parts.Length > 2 ? parts[2] : -1;
    public int Revision => parts.Length > 3 ? parts[3] : -1;
    (int, int, int, int) Key => (Major, Minor, Build, Revision);

    public static Version Parse(string input) => new(input);
    public int CompareTo(Version value) => value is null ? 1 : Key.CompareTo(value.Key);
    public bool Equals(Version obj) => CompareTo(obj) == 0;
    public override bool Equals(object obj) => Equals(obj as Version);
    public override int GetHashCode() => Key.GetHashCode();
    public override string ToString() => ToString(parts.Length);
    public string ToString(int fieldCount) => string.Join(".", parts[..fieldCount]);

    public static bool operator ==(Version v1, Version v2) => Compare(v1, v2) == 0;
    public static bool operator !=(Version v1, Version v2) => Compare(v1, v2) != 0;
    public static bool operator <(Version v1, Version v2) => Compare(v1, v2) < 0;
    public static bool operator <=(Version v1, Version v2) => Compare(v1, v2) <= 0;
    public static bool operator >(Version v1, Version v2) => Compare(v1, v2) > 0;
    public static bool operator >=(Version v1, Version v2) => Compare(v1, v2) >= 0;

    static int Compare(Version v1, Version v2) => v1?.CompareTo(v2) ?? (v2 is null ? 0 : -1);
}
