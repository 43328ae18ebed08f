@inject IJSRuntime JS
@inject HttpClient Http
<button @onclick="Save">Save</button>
@code {
    [Parameter] public EventCallback<string> OnSaved { get; set; }
    private Forecast[]? forecasts;
    private async Task Save()
    {
        var name = await JS.InvokeAsync<string>("prompt", "Name?");
        forecasts = await Http.GetFromJsonAsync<Forecast[]>("weather");
        await OnSaved.InvokeAsync(name);
        await InvokeAsync(StateHasChanged);
    }
}
