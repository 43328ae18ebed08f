public async Task UpdateAll(List<Item> items)
{
    items.Select(async i => await _repo.UpdateAsync(i)).ToList();
    Console.WriteLine("Updated");
}
