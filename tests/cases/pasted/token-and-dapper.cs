public async Task<User> Handle(GetUser query, CancellationToken cancellationToken)
{
    using var conn = new SqlConnection(_cs);
    await conn.OpenAsync(cancellationToken);
    return await conn.QuerySingleAsync<User>("select * from users where id=@Id", new { query.Id });
}
