[HttpPost("orders")]
public async Task<IActionResult> Create(OrderDto dto)
{
    var errors = new List<string>();
    if (dto.Quantity < 10) errors.Add("minimum is 10");
    if (errors.Count > 0) throw new ValidationException(string.Join(",", errors));
    await _orders.CreateAsync(dto);
    return Ok();
}
