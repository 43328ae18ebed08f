@implements IDisposable
@inject IJSRuntime JS
<div id="map"></div>
@code {
    protected override async Task OnAfterRenderAsync(bool firstRender)
    {
        if (firstRender) await JS.InvokeVoidAsync("map.init");
    }
    public void Dispose()
    {
        CleanUp().GetAwaiter().GetResult();
    }
    private async Task CleanUp() => await JS.InvokeVoidAsync("map.destroy");
}
