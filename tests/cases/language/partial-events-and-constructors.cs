var service = new Service(2);
service.Done += () => Console.WriteLine("done");
await service.First();
await service.Last();

partial class Service
{
    public partial int Count { get; set; }
    public partial Service(int start);
    public partial event Action Done;
    public async Task First() { await Task.Yield(); done?.Invoke(); }
}

partial class Service
{
    Action done;
    public partial Service(int start) { Count = start; }
    public partial event Action Done { add => done += value; remove => done -= value; }
    public partial int Count { get => field; set => field = value * 2; }
    public async Task Last() { await Task.Yield(); Console.WriteLine(Count); }
}
