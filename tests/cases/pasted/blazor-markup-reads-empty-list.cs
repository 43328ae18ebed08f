<p>@names.Count</p>

@code {
    private List<string> names = new();

    protected override async Task OnInitializedAsync()
    {
        await Task.Delay(200);
        names = new List<string> { "Ada" };
    }
}
