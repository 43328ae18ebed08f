using System.Text.Json;
using System.Text.Json.Serialization;
var options = new JsonSerializerOptions(JsonSerializerDefaults.Web) { WriteIndented = true };
var settings = await Task.Run(() => JsonSerializer.Deserialize<Settings>("""{ "retries": 3, "mode": "Fast", "timeout": "00:00:30", "hosts": {"a": 1.5} }""", options));
Console.WriteLine(JsonSerializer.Serialize(settings, options));
[JsonConverter(typeof(JsonStringEnumConverter))] enum Mode { Slow, Fast }
class Settings
{
    public int Retries { get; init; }
    public Mode Mode { get; init; }
    public TimeSpan Timeout { get; init; }
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] public string? Proxy { get; init; }
    public IReadOnlyDictionary<string, double>? Hosts { get; init; }
}
