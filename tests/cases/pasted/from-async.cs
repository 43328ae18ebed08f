async Task FetchAsync(HttpWebRequest request)
{
    var response = await Task.Factory.FromAsync<WebResponse>(request.BeginGetResponse, request.EndGetResponse, null);
    int read = await Task<int>.Factory.FromAsync(stream.BeginRead, stream.EndRead, buffer, 0, 10, null);
    await Task.Factory.FromAsync((done, state) => socket.BeginSend(buffer, done, state), socket.EndSend, null);
    await Task.Factory.FromAsync(socket.BeginAccept(null, null), socket.EndAccept);
    socket.BeginConnect(address, null, null).AsyncWaitHandle.WaitOne();
}
