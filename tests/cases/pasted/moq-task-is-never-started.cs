[Fact]
public async Task Archives()
{
    var shelf = new Mock<IShelf>();
    shelf.Setup(s => s.CountAsync(It.IsAny<string>())).Returns(new Task<int>(() => 1));
    await shelf.Object.CountAsync("soup");
}
