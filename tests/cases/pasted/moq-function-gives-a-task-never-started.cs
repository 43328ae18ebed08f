[Fact]
public async Task Converts()
{
    var rates = new Mock<IRates>();
    rates.Setup(r => r.GetAsync("EUR")).Returns(() => new Task<int>(() => 1));
    await rates.Object.GetAsync("EUR");
}
