// framework: blazor-wasm
@code {
    private int ticks;

    protected override async Task OnInitializedAsync()
    {
        await Task.Run(() => { ticks++; StateHasChanged(); });
        await InvokeAsync(StateHasChanged);
    }
}
