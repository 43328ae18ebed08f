public async Task<User> GetAsync(string name)
{
    List<User> users = await _api.ListAsync();
    var u = users.FirstOrDefault(x => x.Name == name) ?? throw new KeyNotFoundException();
    return u;
}
public class User { public string Name { get; set; } }
