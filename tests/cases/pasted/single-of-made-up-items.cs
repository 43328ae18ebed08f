public async Task<Account> PrimaryAsync(int id)
{
    List<Account> all = await _api.GetAccountsAsync(id);
    return all.Single(a => a.Name == "primary");
}
public class Account { public string Name { get; set; } }
