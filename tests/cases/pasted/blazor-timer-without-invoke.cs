@code {
    private int count;
    private System.Timers.Timer timer = new(1000);
    protected override void OnInitialized()
    {
        timer.Elapsed += (s, e) => { count++; StateHasChanged(); };
        timer.Start();
    }
}
