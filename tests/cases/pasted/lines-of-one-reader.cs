using var reader = new StreamReader("log.txt");
var header = await reader.ReadLineAsync();
var body = await reader.ReadToEndAsync();
Console.WriteLine(header + body);
