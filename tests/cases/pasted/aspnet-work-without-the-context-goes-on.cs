public ActionResult Save()
{
    _ = Task.Run(async () =>
    {
        await Task.Delay(100);
        Console.Write("saved");
    });
    return View();
}
