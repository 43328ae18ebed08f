public class Consumer : BackgroundService
{
    private readonly ChannelReader<Order> _reader;
    public Consumer(Channel<Order> channel) { _reader = channel.Reader; }
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        await foreach (var order in _reader.ReadAllAsync(stoppingToken))
        {
            try { await _handler.HandleAsync(order, stoppingToken); }
            catch (Exception ex) { _logger.LogError(ex, "Order {Id}", order.Id); }
        }
    }
}
