using Microsoft.AspNetCore.Mvc;
namespace Shop.Controllers;
public class UsersController : ControllerBase
{
    private readonly IUserService _users;
    public UsersController(IUserService users) { _users = users; }
    [HttpDelete("{id}")]
    public async Task<IActionResult> Delete(int id)
    {
        var user = await _users.FindAsync(id);
        if (user == null) return NotFound();
        _users.DeleteAsync(user);
        return NoContent();
    }
}
