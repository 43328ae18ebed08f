[HttpPost("orders")]
public async Task<IActionResult> Place()
{
    using var scope = new TransactionScope(TransactionScopeOption.Required, new TransactionOptions { IsolationLevel = IsolationLevel.ReadCommitted });
    await orders.AddAsync();
    scope.Complete();
    return Ok();
}
