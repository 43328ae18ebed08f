public Task<IEnumerable<Customer>> GetCustomers()
{
    using (var conn = new SqlConnection(_connectionString))
    {
        return conn.QueryAsync<Customer>("select * from Customers");
    }
}
