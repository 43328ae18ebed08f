public async Task ExportAsync(string connectionString)
{
    for (var i = 0; i < 101; i++)
    {
        using var connection = new SqlConnection(connectionString);
        await connection.OpenAsync();
        using (var reader = await connection.CreateCommand().ExecuteReaderAsync()) { }
        await connection.ExecuteAsync("delete from queue");
    }
}
