using System.Text.Json;
var o = new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.CamelCase };
Console.WriteLine(JsonSerializer.Serialize(new { A = 1 }, o));
try { o.WriteIndented = true; Console.WriteLine("changed"); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }
JsonElement kept;
using (var doc = JsonDocument.Parse("{\"a\":1}")) kept = doc.RootElement;
try { Console.WriteLine(kept.GetProperty("a")); } catch (ObjectDisposedException) { Console.WriteLine("disposed"); }
