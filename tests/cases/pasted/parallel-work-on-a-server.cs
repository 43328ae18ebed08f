app.MapGet("/both", async () =>
{
    var left = Task.Run(() => Render("left"));
    var right = Task.Run(() => Render("right"));
    return await left + await right;
});
