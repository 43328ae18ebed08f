public class ChatHub : Hub
{
    public override async Task OnConnectedAsync() { await Groups.AddToGroupAsync(Context.ConnectionId, "all"); }
    public void Send(string message) { _store.SaveAsync(message); }
}
