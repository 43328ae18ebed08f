public class Host : ComponentBase
{
    protected override async Task OnInitializedAsync()
    {
        await Renderer.Dispatcher.InvokeAsync(async () => { await Task.Delay(10); StateHasChanged(); });
    }
}
