@code {
    private int seconds;
    protected override void OnInitialized()
    {
        _ = new System.Threading.Timer(_ => { seconds++; StateHasChanged(); }, null, 1000, Timeout.Infinite);
    }
}
