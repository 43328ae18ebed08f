try { CheckAsync(-1); }
catch (ArgumentException) { Console.WriteLine("refused"); }

static async Task CheckAsync(int age)
{
    if (age < 0) throw new ArgumentException("negative");
    await Task.Delay(10);
}
