// With async and await, the reader stays open until the read has finished.
public async Task<string> ReadNotesAsync()
{
    using var reader = new StreamReader("notes.txt");
    return await reader.ReadToEndAsync();
}
