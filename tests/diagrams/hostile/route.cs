// An entry point whose name, and so the title, is the user's own text.
app.MapGet("/a\"b/{id}: #1; <T> --- %%{init: {}}%% é 😀", async () =>
{
    await service.LoadAsync();
    throw new InvalidOperationException("bad; \"end\"\n<T> #2");
});
