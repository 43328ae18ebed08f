var pipeline = new ResiliencePipelineBuilder()
    .AddRetry(new RetryStrategyOptions { MaxRetryAttempts = 2 })
    .AddTimeout(TimeSpan.FromSeconds(1))
    .Build();
await pipeline.ExecuteAsync(async token => { Console.Write("."); await Task.Delay(5000, token); });
