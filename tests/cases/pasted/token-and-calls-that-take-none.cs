[HttpPost("login")]
public async Task<IActionResult> Login(LoginDto dto, CancellationToken cancellationToken)
{
    var user = await _userManager.FindByEmailAsync(dto.Email);
    if (user == null) return Unauthorized();
    await _signInManager.SignInAsync(user, false);
    await _audit.WriteAsync(user.Id, cancellationToken);
    return Ok();
}
