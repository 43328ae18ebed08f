public async Task NotifyAsync(List<User> users)
{
    var results = users.Select(async u =>
    {
        await _mail.SendAsync(u.Email);
        return u.Id;
    }).ToList();
    _logger.LogInformation("Notified {Count}", results.Count);
    await _audit.WriteAsync("notified");
}
