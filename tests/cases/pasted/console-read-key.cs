class Program
{
    static void Main(string[] args) { Fire(); Console.ReadKey(); }
    static async void Fire() { await Task.Delay(2000); throw new InvalidOperationException(); }
}
