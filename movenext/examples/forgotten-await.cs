// Without an await, "sent" is printed before anything has been sent.
public async Task NotifyAsync()
{
    var address = await directory.FindAddressAsync("night shift");
    SendAsync(address);
    Console.WriteLine("sent");
}

private async Task SendAsync(string address)
{
    await mailer.DeliverAsync(address);
    Console.WriteLine("delivered");
}
