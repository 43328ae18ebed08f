<button @onclick="Add">Add</button>

@code {
    private List<int> lines;

    protected override async Task OnInitializedAsync()
    {
        await Task.Delay(100);
        lines = new List<int>();
    }

    private async Task Add()
    {
        await Task.Delay(100);
        lines.Add(1);
        Console.WriteLine(lines.Count);
    }
}
