// Awaiting the I/O directly does the same with less.
public async Task<string> GetManifestAsync()
{
    return await httpClient.GetStringAsync("cargo/manifest");
}
