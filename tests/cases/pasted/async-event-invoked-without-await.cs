var bell = new Bell();
bell.Rang += async () => { await Task.Delay(100); Console.WriteLine("heard"); };
bell.Ring();
await Task.Delay(500);
class Bell
{
    public event Func<Task> Rang;
    public void Ring() { Rang?.Invoke(); Console.WriteLine("rung"); }
}
