"""`System.Text.Json`, for plain objects and collections."""

TYPES: dict[str, str] = {
    "serializer.cs": "JsonSerializer JsonSerializerOptions JsonSerializerDefaults JsonNamingPolicy JsonIgnoreCondition "
    "JsonConverter JsonStringEnumConverter JsonDocument .Deserialize",
    "document": "JsonElement JsonProperty JsonValueKind",
    "parsing": "JsonException",
    "reading": "JsonCodec",
}
"""Each module or C# model of this package, and the names of the types that it declares."""
