byte[] data = [1, 171, 255, 16, 32];
Console.WriteLine($"{Convert.ToHexString(data, 1, 2)} {Convert.ToHexStringLower(data.AsSpan(2))} {Convert.ToBase64String(data, 2, 3)}");
foreach (var (offset, length) in new[] { (-1, 1), (0, -1), (4, 2) })
{
    try { Convert.ToHexString(data, offset, length); }
    catch (ArgumentOutOfRangeException e) { Console.WriteLine(e.Message); }
}
