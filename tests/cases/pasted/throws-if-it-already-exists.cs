public async Task Register(RegisterDto dto)
{
    var existing = await _users.FindByEmailAsync(dto.Email);
    if (existing != null) throw new ConflictException("exists");
    if (await _db.Users.AnyAsync(u => u.Name == dto.Name)) throw new ConflictException("name");
    await _users.CreateAsync(dto);
}
