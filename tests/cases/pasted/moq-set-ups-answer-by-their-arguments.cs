[Fact]
public async Task Finds_users()
{
    var repo = new Mock<IRepo>();
    repo.Setup(r => r.NameAsync(It.IsAny<int>())).ReturnsAsync((int id) => "user" + id);
    repo.Setup(r => r.NameAsync(1)).ReturnsAsync("root");
    repo.Setup(r => r.NameAsync(2)).Callback(() => Console.WriteLine("asked")).ReturnsAsync((string)null);
    repo.Setup(r => r.NameAsync(3)).ThrowsAsync(new IOException("down"));
    repo.Setup(r => r.CountAsync()).ReturnsAsync(4);

    Console.WriteLine(await repo.Object.NameAsync(1));
    Console.WriteLine(await repo.Object.NameAsync(2) is null);
    Console.WriteLine(await repo.Object.NameAsync(5));
    Console.WriteLine(await repo.Object.CountAsync() + 1);
    Task<string> failing = repo.Object.NameAsync(3);
    try { await failing; }
    catch (IOException e) { Console.WriteLine(e.Message); }
}
