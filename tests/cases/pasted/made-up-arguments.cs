public async Task Go(Dictionary<string, string> headers, Order order, Guid id, DateTime when, Uri uri, StringBuilder sb)
{
    foreach (var h in headers) Console.WriteLine(h.Key);
    Console.WriteLine(headers["Authorization"]);
    await Task.Delay(order.Lines.Count * 10);
    sb.Append(order.Total * 1.2m).Append(when.AddDays(1)).Append(uri.Host).Append(id);
    Console.WriteLine(order.Lines.Sum(l => l.Price) + order.Lines[0].Price);
}
