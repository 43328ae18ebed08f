<button @onclick="Save">Save</button>
@code {
    protected override async Task OnInitializedAsync() => items = await Service.ListAsync();
    void Save() => Service.SaveAsync(items).Wait();
}
