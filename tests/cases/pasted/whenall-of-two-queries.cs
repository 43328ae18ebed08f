public async Task WarmUpAsync()
{
    await Task.WhenAll(LoadRoomsAsync(), LoadGuestsAsync());
}
async Task LoadRoomsAsync() => rooms = await _db.Rooms.ToListAsync();
async Task LoadGuestsAsync() => guests = await _db.Guests.ToListAsync();
