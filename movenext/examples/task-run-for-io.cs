// Task.Run around I/O borrows a thread only to start something that needs none.
public async Task<string> GetManifestAsync()
{
    return await Task.Run(() => httpClient.GetStringAsync("cargo/manifest"));
}
