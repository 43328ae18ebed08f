public void Sync(List<Shop> shops)
{
    shops.ForEach(async shop =>
    {
        foreach (var item in shop.Items)
        {
            if (item.IsDeleted) return;
            await _api.PushAsync(item);
        }
        await _api.CommitAsync(shop);
    });
}
