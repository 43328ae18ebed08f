app.MapGet("/report", async (HttpResponse response) =>
{
    await Task.Delay(100);
    response.StatusCode = 202;
    response.ContentType = "text/plain";
    await response.WriteAsync("queued");
});
