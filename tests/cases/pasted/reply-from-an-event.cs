public class RpcClient
{
    private readonly ConcurrentDictionary<string, TaskCompletionSource<string>> callbackMapper = new();
    public RpcClient()
    {
        var consumer = new EventingBasicConsumer(channel);
        consumer.Received += (model, ea) =>
        {
            if (!callbackMapper.TryRemove(ea.BasicProperties.CorrelationId, out var tcs))
                return;
            tcs.TrySetResult(Encoding.UTF8.GetString(ea.Body.ToArray()));
        };
        channel.BasicConsume(consumer: consumer, queue: replyQueueName, autoAck: true);
    }
    public Task<string> CallAsync(string message)
    {
        var correlationId = Guid.NewGuid().ToString();
        var tcs = new TaskCompletionSource<string>();
        callbackMapper.TryAdd(correlationId, tcs);
        channel.BasicPublish(exchange: "", routingKey: "rpc_queue", body: Encoding.UTF8.GetBytes(message));
        return tcs.Task;
    }
}
