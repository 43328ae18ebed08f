public async Task ResizeAllAsync()
{
    var blobs = await _storage.ListBlobsAsync("photos");
    var work = from blob in blobs
               where blob.Name.EndsWith(".jpg")
               select _resizer.ResizeAsync(blob);
    await Task.WhenAll(work);
}
