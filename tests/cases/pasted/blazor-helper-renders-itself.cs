<p>@count</p>
@code {
    int count;
    protected override void OnInitialized() { Load(); }
    async void Load()
    {
        try { count = await Api.CountAsync(); StateHasChanged(); }
        catch (Exception ex) { Console.WriteLine(ex); }
    }
}
