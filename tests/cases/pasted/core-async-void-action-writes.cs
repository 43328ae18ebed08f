[HttpGet("hello")]
public async void Hello()
{
    await Task.Delay(2000);
    await Response.WriteAsync("hello");
}
