using System.Text.Json;
try { Console.WriteLine(JsonSerializer.Serialize(new { T = Task.FromResult(1).Status, E = new int?[] { null, 2 }, L = long.MaxValue, D = 1e-7, F = 100f, M = 1.10m, S = "\u007f/😀", G = Guid.Empty, Dt = new DateOnly(2020, 1, 2), N = new List<List<int>> { new() } }, new JsonSerializerOptions { WriteIndented = true })); } catch (Exception e) { Console.WriteLine(e.GetType()); }
IEnumerable<int> Lazy() { yield return 1; yield return 2; }
Console.WriteLine(JsonSerializer.Serialize(Lazy().Select(n => new { n })));
Console.WriteLine(JsonSerializer.Deserialize<byte[]>("\"AQI=\"").Length);
try { JsonSerializer.Deserialize<byte[]>("\"*\""); } catch (JsonException) { Console.WriteLine("bad"); }
try { JsonSerializer.Deserialize<byte>("300"); } catch (JsonException e) { Console.WriteLine(e.Message); }
try { JsonSerializer.Deserialize<int?>("\"a\""); } catch (JsonException e) { Console.WriteLine(e.Message); }
