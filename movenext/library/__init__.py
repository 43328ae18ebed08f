"""The modeled .NET API: each member's C# signature beside its behaviour."""
