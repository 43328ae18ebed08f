@code {
    private async Task Start()
    {
        await Task.Run(() => { Crunch(); InvokeAsync(StateHasChanged); });
    }
}
