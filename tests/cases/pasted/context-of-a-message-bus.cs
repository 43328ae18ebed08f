public class OrderConsumer : IConsumer<OrderSubmitted>
{
    public async Task Consume(ConsumeContext<OrderSubmitted> context)
    {
        var first = context.Message.Lines.First();
        await _orders.SaveAsync(first, context.CancellationToken);
        await context.Publish(new OrderAccepted(first.Id));
    }
}
