public class Bus
{
    public event Func<string, Task> Published;
    public async Task PublishAsync(string m) { if (Published != null) await Published(m); }
}
var bus = new Bus();
bus.Published += async m => { await Task.Delay(500); Console.WriteLine("slow " + m); };
bus.Published += async m => { await Task.Delay(10); Console.WriteLine("fast " + m); };
await bus.PublishAsync("x");
Console.WriteLine("all handlers done");
