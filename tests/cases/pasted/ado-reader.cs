public async Task<Dictionary<int, string>> ReadNames()
{
    var names = new List<string>();
    await using var connection = new SqlConnection(cs);
    await connection.OpenAsync();
    using var command = new SqlCommand("select Name from T", connection) { CommandTimeout = 30 };
    using var reader = await command.ExecuteReaderAsync();
    while (await reader.ReadAsync()) names.Add(reader.IsDBNull(0) ? null : (string)reader["Name"]);
    return rows.ToDictionary(r => r.Id, r => r.Name);
}
