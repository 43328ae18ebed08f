using System.Text.Json;
using System.Text.Json.Serialization;

var order = new Order
{
    OrderID = 7, Note = "a \"b\" <c> é\n+", Price = 1.50m, Ratio = 1e21, State = State.Paid, Secret = "s", Bytes = [1, 2, 3],
    Lines = [new("pen", 2)], Stock = new() { ["a"] = 1 }, At = new DateTime(2024, 5, 6, 7, 8, 9, 120, DateTimeKind.Utc),
    Wait = TimeSpan.FromSeconds(90), Key = new Guid("0f8fad5b-d9cb-469f-a165-70867728950e"), Day = new DateTime(2024, 1, 2),
};
string text = JsonSerializer.Serialize(order);
Console.WriteLine(text);
Console.WriteLine(JsonSerializer.Serialize(JsonSerializer.Deserialize<Order>(text)) == text);
var options = new JsonSerializerOptions
{
    WriteIndented = true, PropertyNamingPolicy = JsonNamingPolicy.CamelCase, IncludeFields = true,
    DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull, Converters = { new JsonStringEnumConverter() },
};
Console.WriteLine(JsonSerializer.Serialize(order, options));
Console.WriteLine(JsonSerializer.Serialize(new { URLValue = new int[0], IsOK = true, Pair = (1, 2) }, new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower }));
Console.WriteLine($"{JsonSerializer.Serialize<Entity>(order)} {JsonSerializer.Serialize(new object[] { 1, "a", null, 'c', new Line("x") })}");
Console.WriteLine(JsonSerializer.Deserialize<Line>("""{"name":"ink","extra":[{}]}"""));
Console.WriteLine(JsonSerializer.Deserialize<Line>("""{"name":"ink","QTY":"4"}""", JsonSerializerOptions.Web));
Console.WriteLine(JsonSerializer.Deserialize<Dictionary<string, object>>("""{"a":{"b": true}}""")["a"]);

foreach (string bad in new[] { "", "not json", "<html>", "{bad", "{", "{\"OrderID\":", "{\"OrderID\":\"x\"}", "{\"OrderID\":1.5}", "[]", "{\"OrderID\":1,}",
    "{\"OrderID\":1 \"a\"}", "{} x", "{\"OrderID\":x}", "{\"Lines\":[{\"qty\":null}]}", "{\n\"Lines\":[,]}", "{\"Note\":\"a\"", "{\"Note\":3}" })
    try { JsonSerializer.Deserialize<Order>(bad); } catch (JsonException e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
try { JsonSerializer.Deserialize<Named>("{}"); } catch (JsonException e) { Console.WriteLine(e.Message); }
try { JsonDocument.Parse("{x"); } catch (JsonException e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }

using var document = JsonDocument.Parse(text);
JsonElement line = document.RootElement.GetProperty("Lines")[0];
Console.WriteLine($"{line} {line.ValueKind} {line.GetProperty("qty").GetInt32()} {line.TryGetProperty("no", out _)} {string.Join(",", line.EnumerateObject().Select(p => p.Name))}");
try { line.GetString(); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }

var stream = new MemoryStream();
await JsonSerializer.SerializeAsync(stream, order.Lines);
stream.Position = 0;
Console.WriteLine((await JsonSerializer.DeserializeAsync<Line[]>(stream))[0]);

enum State { Open, Paid }
record Line(string Name, [property: JsonPropertyName("qty")] int Count = 1) { public bool IsBulk => Count > 3; }
class Named { public required string Name { get; init; } }
class Entity { public int Version { get; private set; } }
class Order : Entity
{
    public int Field = 3;
    public int OrderID { get; set; }
    public string Note { get; init; }
    public string Missing { get; set; }
    public decimal Price { get; set; }
    public double? Ratio { get; set; }
    public State State { get; set; }
    [JsonIgnore] public string Secret { get; set; }
    public byte[] Bytes { get; set; }
    public List<Line> Lines { get; set; }
    public Dictionary<string, int> Stock { get; set; }
    public DateTime At { get; set; }
    public DateTime Day { get; set; }
    public TimeSpan Wait { get; set; }
    public Guid Key { get; set; }
}
