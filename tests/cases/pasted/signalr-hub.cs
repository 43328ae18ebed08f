public class ChatHub : Hub
{
    public async Task Send(string user, string message)
    {
        await Groups.AddToGroupAsync(Context.ConnectionId, "all");
        await Clients.All.SendAsync("Receive", user, message);
        await Clients.Caller.SendAsync("Ack");
    }
}
