Console.WriteLine(Settings.Name);

static class Settings
{
    public static string Name;
    static Settings() { Name = Task.Run(() => Read()).Result; }
    static string Read() => "harbour";
}
