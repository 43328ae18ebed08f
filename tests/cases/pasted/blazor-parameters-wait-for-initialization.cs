@inject ShopDbContext Db

@code {
    private int open, total;

    protected override async Task OnInitializedAsync() => open = await Db.Orders.CountAsync();

    protected override async Task OnParametersSetAsync() => total = await Db.Orders.CountAsync();
}
