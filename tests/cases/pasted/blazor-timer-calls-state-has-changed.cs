<p>@ticks</p>

@code {
    private int ticks;
    private Timer timer;

    protected override void OnInitialized() =>
        timer = new Timer(_ => { ticks++; StateHasChanged(); }, null, 1000, Timeout.Infinite);
}
