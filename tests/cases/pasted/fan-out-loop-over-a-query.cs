public async Task MailAsync()
{
    var people = await _crm.GetAllAsync();
    var sends = new List<Task>();
    foreach (var person in people) sends.Add(_mail.SendAsync(person));
    await Task.WhenAll(sends);
}
