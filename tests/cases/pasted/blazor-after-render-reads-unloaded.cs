@code {
    private string title;

    protected override async Task OnInitializedAsync()
    {
        await Task.Delay(2000);
        title = "Orders";
    }

    protected override void OnAfterRender(bool firstRender)
    {
        if (firstRender) Console.WriteLine(title.Length);
    }
}
