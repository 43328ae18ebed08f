// How blocks talk to one another, and the operations that work on any block.
namespace System.Threading.Tasks.Dataflow;

public interface IDataflowBlock
{
    Task Completion { get; }
    void Complete();
    void Fault(Exception exception);
}

public interface ITargetBlock<in TInput> : IDataflowBlock
{
    DataflowMessageStatus OfferMessage(
        DataflowMessageHeader messageHeader, TInput messageValue, ISourceBlock<TInput> source, bool consumeToAccept);
}

public interface ISourceBlock<out TOutput> : IDataflowBlock
{
    IDisposable LinkTo(ITargetBlock<TOutput> target, DataflowLinkOptions linkOptions);
    TOutput ConsumeMessage(DataflowMessageHeader messageHeader, ITargetBlock<TOutput> target, out bool messageConsumed);
}

public interface IReceivableSourceBlock<TOutput> : ISourceBlock<TOutput>
{
    bool TryReceive(Predicate<TOutput> filter, out TOutput item);
    bool TryReceiveAll(out IList<TOutput> items);
}

public interface IPropagatorBlock<in TInput, out TOutput> : ITargetBlock<TInput>, ISourceBlock<TOutput> { }

public enum DataflowMessageStatus { Accepted, Declined, Postponed, NotAvailable, DecliningPermanently }

public readonly struct DataflowMessageHeader(long id)
{
    public long Id { get; } = id;
    public bool IsValid => Id != 0;
}

public class DataflowLinkOptions
{
    public bool PropagateCompletion { get; set; }
    public int MaxMessages { get; set => field = DataflowBlockOptions.Limit(value); } = -1;
    public bool Append { get; set; } = true;
}

public class DataflowBlockOptions
{
    public const int Unbounded = -1;
    public int BoundedCapacity { get; set => field = Limit(value); } = Unbounded;
    public int MaxMessagesPerTask { get; set => field = Limit(value); } = Unbounded;
    public CancellationToken CancellationToken { get; set; }
    public TaskScheduler TaskScheduler { get; set; } = TaskScheduler.Default;
    public bool EnsureOrdered { get; set; } = true;
    public string NameFormat { get; set; } = "{0} Id={1}";

    internal static int Limit(int value) =>
        value > 0 || value == Unbounded ? value : throw new ArgumentOutOfRangeException("value");
}

public class ExecutionDataflowBlockOptions : DataflowBlockOptions
{
    public int MaxDegreeOfParallelism { get; set => field = Limit(value); } = 1;
    public bool SingleProducerConstrained { get; set; }
}

public class GroupingDataflowBlockOptions : DataflowBlockOptions
{
    public bool Greedy { get => true; set { if (!value) throw Model.NotModeled("a block that is not greedy"); } }
}

public static class DataflowBlock
{
    // One lock for every block, so that two which offer to and consume from each other cannot deadlock.
    internal static readonly Lock Gate = Model.NewLock();
    static readonly DataflowMessageHeader Only = new(1);

    public static bool Post<TInput>(this ITargetBlock<TInput> target, TInput item) =>
        target.OfferMessage(Only, item, null, false) == DataflowMessageStatus.Accepted;

    public static Task<bool> SendAsync<TInput>(
        this ITargetBlock<TInput> target, TInput item, CancellationToken cancellationToken = default)
    {
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled<bool>(cancellationToken);
        lock (Gate)
        {
            var sender = new Sender<TInput>(item);
            DataflowMessageStatus status = target.OfferMessage(Only, item, sender, false);
            return status == DataflowMessageStatus.Postponed
                ? sender.Wait(cancellationToken)
                : Task.FromResult(status == DataflowMessageStatus.Accepted);
        }
    }

    public static IDisposable LinkTo<TOutput>(this ISourceBlock<TOutput> source, ITargetBlock<TOutput> target) =>
        source.LinkTo(target, new DataflowLinkOptions());

    public static IDisposable LinkTo<TOutput>(
        this ISourceBlock<TOutput> source, ITargetBlock<TOutput> target, Predicate<TOutput> predicate) =>
        source.LinkTo(target, new DataflowLinkOptions(), predicate);

    public static IDisposable LinkTo<TOutput>(
        this ISourceBlock<TOutput> source, ITargetBlock<TOutput> target, DataflowLinkOptions linkOptions,
        Predicate<TOutput> predicate) =>
        source.LinkTo(new Filter<TOutput>(source, target, predicate), linkOptions);

    public static bool TryReceive<TOutput>(this IReceivableSourceBlock<TOutput> source, out TOutput item) =>
        source.TryReceive(null, out item);

    public static TOutput Receive<TOutput>(this ISourceBlock<TOutput> source, CancellationToken cancellationToken = default) =>
        source.Receive(Timeout.InfiniteTimeSpan, cancellationToken);

    public static TOutput Receive<TOutput>(
        this ISourceBlock<TOutput> source, TimeSpan timeout, CancellationToken cancellationToken = default)
    {
        Task<TOutput> received = source.ReceiveAsync(timeout, cancellationToken);
        Model.Block(received, "Receive");
        if (received.IsCanceled) cancellationToken.ThrowIfCancellationRequested();
        return received.GetAwaiter().GetResult();
    }

    public static Task<TOutput> ReceiveAsync<TOutput>(
        this ISourceBlock<TOutput> source, CancellationToken cancellationToken = default) =>
        source.ReceiveAsync(Timeout.InfiniteTimeSpan, cancellationToken);

    public static Task<TOutput> ReceiveAsync<TOutput>(
        this ISourceBlock<TOutput> source, TimeSpan timeout, CancellationToken cancellationToken = default)
    {
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled<TOutput>(cancellationToken);
        if (source is IReceivableSourceBlock<TOutput> held && held.TryReceive(null, out TOutput item))
            return Task.FromResult(item);
        return new Receiver<TOutput>().Listen(source, timeout, cancellationToken);
    }

    public static Task<bool> OutputAvailableAsync<TOutput>(
        this ISourceBlock<TOutput> source, CancellationToken cancellationToken = default) =>
        cancellationToken.IsCancellationRequested
            ? Task.FromCanceled<bool>(cancellationToken)
            : new Watcher<TOutput>().Listen(source, Timeout.InfiniteTimeSpan, cancellationToken);

    public static async IAsyncEnumerable<TOutput> ReceiveAllAsync<TOutput>(
        this IReceivableSourceBlock<TOutput> source, [EnumeratorCancellation] CancellationToken cancellationToken = default)
    {
        while (await source.OutputAvailableAsync(cancellationToken).ConfigureAwait(false))
            while (source.TryReceive(null, out TOutput item))
                yield return item;
    }

    public static ITargetBlock<TInput> NullTarget<TInput>() => new Drain<TInput>();

    public static IPropagatorBlock<TInput, TOutput> Encapsulate<TInput, TOutput>(
        ITargetBlock<TInput> target, ISourceBlock<TOutput> source) => new Capsule<TInput, TOutput>(target, source);
}

// What a target does with an offer that it has postponed and will never take.
internal interface IRefusable
{
    void Refuse();
}

// A source that takes no part in completion. It exists to hold one message, or to pass a ConsumeMessage on.
internal abstract class Courier<T> : ISourceBlock<T>
{
    public abstract T ConsumeMessage(DataflowMessageHeader header, ITargetBlock<T> target, out bool consumed);
    public virtual Task Completion => throw new NotSupportedException();
    public virtual void Complete() => throw new NotSupportedException();
    public virtual void Fault(Exception exception) => throw new NotSupportedException();
    public IDisposable LinkTo(ITargetBlock<T> target, DataflowLinkOptions options) => throw new NotSupportedException();
}

internal sealed class Sender<T>(T item) : Courier<T>, IRefusable
{
    TaskCompletionSource<bool> sent;

    public Task<bool> Wait(CancellationToken token)
    {
        sent = Model.NewPromise<bool>("SendAsync");
        Model.Explain(sent.Task, "full");
        token.Register(() => { lock (DataflowBlock.Gate) sent.TrySetCanceled(token); });
        return sent.Task;
    }

    public override T ConsumeMessage(DataflowMessageHeader header, ITargetBlock<T> target, out bool consumed)
    {
        consumed = sent == null || sent.TrySetResult(true);
        return item;
    }

    public void Refuse() => sent.TrySetResult(false);
}

internal sealed class Filter<T>(ISourceBlock<T> source, ITargetBlock<T> target, Predicate<T> predicate)
    : Courier<T>, ITargetBlock<T>
{
    public DataflowMessageStatus OfferMessage(DataflowMessageHeader header, T value, ISourceBlock<T> from, bool consume) =>
        predicate(value) ? target.OfferMessage(header, value, this, consume) : DataflowMessageStatus.Declined;

    public override T ConsumeMessage(DataflowMessageHeader header, ITargetBlock<T> by, out bool consumed) =>
        source.ConsumeMessage(header, this, out consumed);

    public override Task Completion => target.Completion;
    public override void Complete() => target.Complete();
    public override void Fault(Exception exception) => target.Fault(exception);
}

// A target that stays linked until the first offer, the end of the source, a timeout or a cancellation.
internal abstract class Listener<T, TResult>(string name) : ITargetBlock<T>
{
    protected readonly TaskCompletionSource<TResult> promise = Model.NewPromise<TResult>(name);

    public Task<TResult> Listen(ISourceBlock<T> source, TimeSpan timeout, CancellationToken token)
    {
        Model.Explain(promise.Task, "empty");
        source.LinkTo(this, new DataflowLinkOptions { MaxMessages = 1, PropagateCompletion = true });
        if (promise.Task.IsCompleted) return promise.Task;
        token.Register(() => { lock (DataflowBlock.Gate) promise.TrySetCanceled(token); });
        if (timeout != Timeout.InfiniteTimeSpan)
        {
            var timer = new CancellationTokenSource(timeout);
            timer.Token.Register(() => { lock (DataflowBlock.Gate) promise.TrySetException(new TimeoutException()); });
            promise.Task.ConfigureAwait(false).GetAwaiter().OnCompleted(timer.Dispose);
        }
        return promise.Task;
    }

    public abstract DataflowMessageStatus OfferMessage(DataflowMessageHeader header, T value, ISourceBlock<T> source, bool consume);
    public abstract void Complete();
    public void Fault(Exception exception) => Complete();
    public Task Completion => promise.Task;
}

internal sealed class Receiver<T>() : Listener<T, T>("ReceiveAsync")
{
    public override DataflowMessageStatus OfferMessage(DataflowMessageHeader header, T value, ISourceBlock<T> source, bool consume)
    {
        if (promise.Task.IsCompleted) return DataflowMessageStatus.DecliningPermanently;
        promise.SetResult(consume ? source.ConsumeMessage(header, this, out _) : value);
        return DataflowMessageStatus.Accepted;
    }

    public override void Complete() =>
        promise.TrySetException(new InvalidOperationException("The source completed without providing data to receive."));
}

internal sealed class Watcher<T>() : Listener<T, bool>("OutputAvailableAsync")
{
    public override DataflowMessageStatus OfferMessage(DataflowMessageHeader header, T value, ISourceBlock<T> source, bool consume)
    {
        promise.TrySetResult(true);
        return DataflowMessageStatus.DecliningPermanently;
    }

    public override void Complete() => promise.TrySetResult(false);
}

internal sealed class Drain<T> : ITargetBlock<T>
{
    public DataflowMessageStatus OfferMessage(DataflowMessageHeader header, T value, ISourceBlock<T> source, bool consume)
    {
        if (consume) source.ConsumeMessage(header, this, out _);
        return DataflowMessageStatus.Accepted;
    }

    public Task Completion { get; } = Model.NewPromise<bool>("the Completion of NullTarget").Task;
    public void Complete() { }
    public void Fault(Exception exception) { }
}

internal sealed class Capsule<TInput, TOutput>(ITargetBlock<TInput> target, ISourceBlock<TOutput> source)
    : IPropagatorBlock<TInput, TOutput>, IReceivableSourceBlock<TOutput>
{
    public Task Completion => source.Completion;
    public void Complete() => target.Complete();
    public void Fault(Exception exception) => target.Fault(exception);
    public IDisposable LinkTo(ITargetBlock<TOutput> next, DataflowLinkOptions options) => source.LinkTo(next, options);

    public DataflowMessageStatus OfferMessage(DataflowMessageHeader header, TInput value, ISourceBlock<TInput> from, bool consume) =>
        target.OfferMessage(header, value, from, consume);

    public TOutput ConsumeMessage(DataflowMessageHeader header, ITargetBlock<TOutput> by, out bool consumed) =>
        source.ConsumeMessage(header, by, out consumed);

    public bool TryReceive(Predicate<TOutput> filter, out TOutput item)
    {
        item = default;
        return source is IReceivableSourceBlock<TOutput> held && held.TryReceive(filter, out item);
    }

    public bool TryReceiveAll(out IList<TOutput> items)
    {
        items = null;
        return source is IReceivableSourceBlock<TOutput> held && held.TryReceiveAll(out items);
    }
}
