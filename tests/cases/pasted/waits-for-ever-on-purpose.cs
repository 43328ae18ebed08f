await bot.StartAsync();
await Task.Delay(Timeout.Infinite);
