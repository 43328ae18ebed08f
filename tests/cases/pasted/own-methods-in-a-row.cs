var eggs = await FryAsync(300);
var toast = await ToastAsync(200);
Console.WriteLine(eggs + toast);

static async Task<string> FryAsync(int ms) { await Task.Delay(ms); return "eggs"; }
static async Task<string> ToastAsync(int ms) { await Task.Delay(ms); return "toast"; }
