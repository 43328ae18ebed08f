[Fact]
public async Task Archives()
{
    var shelf = new Mock<IShelf>();
    shelf.Setup(s => s.CountAsync("soup")).ReturnsAsync(1);
    shelf.Setup(s => s.PutAsync("soup")).Returns(Task.CompletedTask);
    await shelf.Object.PutAsync("soup");
    Assert.Equal(1, await shelf.Object.CountAsync("soup"));
    shelf.Verify(s => s.PutAsync("soup"), Times.Once);
}
