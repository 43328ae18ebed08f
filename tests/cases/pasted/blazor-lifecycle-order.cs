@code {
    protected override void OnInitialized() => Console.WriteLine("initialized");

    protected override async Task OnInitializedAsync()
    {
        Console.WriteLine("loading");
        await Task.Delay(2000);
        Console.WriteLine("loaded");
    }

    protected override void OnParametersSet() => Console.WriteLine("parameters");

    protected override void OnAfterRender(bool firstRender) => Console.WriteLine($"rendered {firstRender}");
}
