public async Task CountAsync()
{
    using var connection = new SqlConnection("Server=.;MultipleActiveResultSets=True");
    await connection.OpenAsync();
    await Task.WhenAll(connection.ExecuteAsync("a"), connection.ExecuteAsync("b"));
}
