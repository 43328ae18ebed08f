public async Task Run()
{
    var client = new ApiClient(<my api key>);
    [...]
    client.UploadAsync(file, ...);
    // etc
    do some other stuff
}
