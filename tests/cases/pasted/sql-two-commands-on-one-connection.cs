public async Task<int> CountAsync(string connectionString)
{
    await using var connection = new SqlConnection(connectionString);
    await connection.OpenAsync();
    var orders = connection.ExecuteScalarAsync<int>("select count(*) from orders");
    var returns = connection.ExecuteScalarAsync<int>("select count(*) from returns");
    return (await Task.WhenAll(orders, returns)).Length;
}
