public async Task TouchAsync()
{
    using var connection = new SqlConnection("Server=.");
    await connection.OpenAsync();
    using var reader = await new SqlCommand("select id from orders", connection).ExecuteReaderAsync();
    while (await reader.ReadAsync())
        await new SqlCommand("update orders set seen = 1", connection).ExecuteNonQueryAsync();
}
