// Awaited, the steps happen in the order in which they are written.
public async Task NotifyAsync()
{
    var address = await directory.FindAddressAsync("night shift");
    await SendAsync(address);
    Console.WriteLine("sent");
}

private async Task SendAsync(string address)
{
    await mailer.DeliverAsync(address);
    Console.WriteLine("delivered");
}
