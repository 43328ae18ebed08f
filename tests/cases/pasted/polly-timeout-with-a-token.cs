var limit = Policy.TimeoutAsync(TimeSpan.FromMilliseconds(40));
try { await limit.ExecuteAsync(token => Task.Delay(5000, token), CancellationToken.None); }
catch (TimeoutRejectedException) { Console.Write("timed out"); }
