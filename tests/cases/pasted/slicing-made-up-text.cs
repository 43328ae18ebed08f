var response = await client.PostAsync(url, new StringContent(JsonSerializer.Serialize(new { a = 1 }), Encoding.UTF8, "application/json"));
if (response.StatusCode == HttpStatusCode.OK) Console.WriteLine((int)response.StatusCode);
var text = await response.Content.ReadAsStringAsync();
Console.WriteLine(text.Substring(0, 100) + text.Split(',')[1]);
