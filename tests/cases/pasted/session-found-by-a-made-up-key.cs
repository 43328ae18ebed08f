private readonly Dictionary<string, Session> _sessions = new();
public async Task SendAsync(string id, string text) { await _sessions[id].SendAsync(text); }
