[Fact]
public async void Saves()
{
    await store.SaveAsync(1);
    Assert.True(store.Saved);
}
