[Fact]
public async Task Throws_when_missing()
{
    var repo = new Mock<IRepo>();
    repo.Setup(r => r.GetAsync(1)).ReturnsAsync((User)null);
    var sut = new UserService(repo.Object);

    await Assert.ThrowsAsync<NotFoundException>(() => sut.GetAsync(1));

    repo.Verify(r => r.GetAsync(1), Times.Once);
}
