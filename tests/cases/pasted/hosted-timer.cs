public class W : IHostedService { Timer _t;
 public Task StartAsync(CancellationToken ct) { _t = new Timer(Do, null, TimeSpan.Zero, TimeSpan.FromSeconds(5)); return Task.CompletedTask; }
 async void Do(object s) { using var scope = _sp.CreateScope(); await scope.ServiceProvider.GetService<IJob>().Run(); }
 public Task StopAsync(CancellationToken ct) { _t?.Change(Timeout.Infinite, 0); return Task.CompletedTask; } }
