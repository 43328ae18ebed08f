// Returning the task without awaiting it ends the using block while the read is still going on.
public Task<string> ReadNotesAsync()
{
    using var reader = new StreamReader("notes.txt");
    return reader.ReadToEndAsync();
}
