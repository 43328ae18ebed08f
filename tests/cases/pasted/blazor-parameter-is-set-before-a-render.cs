<h1>@Order.Title.Length</h1>
@if (lines is null) { <p>Loading</p> } else { foreach (var line in lines) { <li>@line.Length</li> } }

@code {
    [Parameter] public Order Order { get; set; }
    private List<string> lines;

    protected override async Task OnInitializedAsync()
    {
        Order = await Orders.RefreshAsync(Order);
        lines = ["a"];
    }
}
