[Fact] public async Task U() { await Assert.ThrowsAsync<ArgumentException>(() => _sut.RunAsync(null)); }
