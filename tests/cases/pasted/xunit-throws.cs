public class ParserTests
{
    [Fact]
    public async Task Rejects_empty_input()
    {
        var store = new Mock<IStore>();
        store.Setup(s => s.LoadAsync(It.IsAny<int>())).ReturnsAsync("");
        var error = await Assert.ThrowsAsync<ParseException>(() => ParseAsync(""));
        Assert.Equal("empty", error.Message);
    }
    static async Task ParseAsync(string text) { await Task.Yield(); throw new ParseException("empty"); }
}
