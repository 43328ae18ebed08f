<button @onclick="Reload">Reload</button>
<p>@title.Length</p>

@code {
    private string title = "Orders";

    private async Task Reload()
    {
        title = null;
        await Task.Delay(500);
        title = "Orders again";
    }
}
