public void Greet()
{
    new[] { "Ana", "Bo" }.Select(async name => await mailer.SendAsync(name)).ToList();
    Console.WriteLine("greeted");
}
