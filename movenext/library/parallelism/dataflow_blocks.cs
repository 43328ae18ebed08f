// The blocks. Each holds DataflowBlock.Gate while it changes, and never while it runs a delegate on a message.
namespace System.Threading.Tasks.Dataflow;

// Taking messages in, within a capacity, and completing.
internal abstract class Block<TInput> : ITargetBlock<TInput>
{
    protected readonly TaskScheduler scheduler;
    protected readonly int capacity;
    protected int held;
    protected bool isDeclining, isAborted;
    protected readonly List<Task> awaitedTasks = [];

    readonly TaskCompletionSource<bool> completion;
    readonly CancellationToken token;
    readonly List<Exception> exceptions = [];
    readonly Queue<ISourceBlock<TInput>> postponers = new();
    readonly Dictionary<ISourceBlock<TInput>, DataflowMessageHeader> postponed = [];
    bool isEnding;

    protected Block(string name, DataflowBlockOptions options)
    {
        options ??= new DataflowBlockOptions();
        (scheduler, capacity, token) = (options.TaskScheduler, options.BoundedCapacity, options.CancellationToken);
        completion = Model.NewPromise<bool>($"the Completion of the {name}");
        Explain();
        token.Register(() => Abort(null));
    }

    public Task Completion => completion.Task;
    protected abstract bool IsBusy { get; }
    protected virtual bool HasOutput => false;
    protected abstract void Accept(TInput message);
    protected abstract void DropOutput();
    protected virtual void DropInput() { }
    protected virtual void OnCompleted() { }
    public override string ToString() => throw Model.NotModeled("the name of a Dataflow block");
    bool IsFull => capacity > 0 && held >= capacity;

    public DataflowMessageStatus OfferMessage(
        DataflowMessageHeader messageHeader, TInput messageValue, ISourceBlock<TInput> source, bool consumeToAccept)
    {
        lock (DataflowBlock.Gate)
        {
            if (isDeclining) return DataflowMessageStatus.DecliningPermanently;
            if (IsFull)
            {
                if (source == null) return DataflowMessageStatus.Declined;
                if (!postponed.ContainsKey(source)) postponers.Enqueue(source);
                postponed[source] = messageHeader;
                return DataflowMessageStatus.Postponed;
            }
            bool isThere = true;
            if (consumeToAccept) messageValue = source.ConsumeMessage(messageHeader, this, out isThere);
            if (!isThere) return DataflowMessageStatus.NotAvailable;
            held++;
            Accept(messageValue);
            return DataflowMessageStatus.Accepted;
        }
    }

    public virtual void Complete()
    {
        lock (DataflowBlock.Gate)
        {
            isDeclining = true;
            Settle();
        }
    }

    void IDataflowBlock.Fault(Exception exception)
    {
        ArgumentNullException.ThrowIfNull(exception);
        lock (DataflowBlock.Gate)
        {
            if (isDeclining) DropInput();
            else Abort([exception]);
        }
    }

    protected void Abort(IEnumerable<Exception> failures)
    {
        lock (DataflowBlock.Gate)
        {
            if (failures != null) exceptions.AddRange(failures);
            isDeclining = isAborted = true;
            DropInput();
            DropOutput();
            Settle();
        }
    }

    // Room for more: the offers that were postponed are taken up, oldest first.
    protected void Release(int count)
    {
        held -= count;
        while (!isDeclining && !IsFull && postponers.TryDequeue(out ISourceBlock<TInput> source))
        {
            postponed.Remove(source, out DataflowMessageHeader header);
            held++;
            TInput message = source.ConsumeMessage(header, this, out bool isThere);
            if (isThere) Accept(message); else held--;
        }
        Settle();
    }

    protected void Settle()
    {
        Explain();
        if (!isDeclining || isEnding || IsBusy) return;
        while (postponers.TryDequeue(out ISourceBlock<TInput> source)) (source as IRefusable)?.Refuse();
        if (HasOutput) return;
        isEnding = true;
        ThreadPool.QueueUserWorkItem(_ => End());
    }

    void End()
    {
        lock (DataflowBlock.Gate)
        {
            if (exceptions.Count > 0) completion.SetException(exceptions);
            else if (isAborted) completion.SetCanceled(token);
            else completion.SetResult(true);
            OnCompleted();
        }
    }

    internal void Follow(Task upstream)
    {
        awaitedTasks.Insert(0, upstream);
        Explain();
    }

    protected void Explain() => Model.Explain(
        completion.Task,
        HasOutput ? "unread" : "open",
        HasOutput && !IsBusy ? null : awaitedTasks.FindLast(task => !task.IsCompleted));

    protected void Schedule(Action work)
    {
        if (scheduler == TaskScheduler.Default) ThreadPool.QueueUserWorkItem(_ => work());
        else Task.Factory.StartNew(work, default, TaskCreationOptions.DenyChildAttach, scheduler);
    }
}

// Offering messages to the linked targets, in the order of the links.
internal abstract class Propagator<TInput, TOutput>(string name, DataflowBlockOptions options)
    : Block<TInput>(name, options), IPropagatorBlock<TInput, TOutput>, IReceivableSourceBlock<TOutput>
{
    protected sealed class Link(List<Link> links, ITargetBlock<TOutput> target, DataflowLinkOptions options) : IDisposable
    {
        int remaining = options.MaxMessages;
        public ITargetBlock<TOutput> Target => target;
        public bool Propagates { get; } = options.PropagateCompletion;

        public void CountMessage()
        {
            if (--remaining == 0) Dispose();
        }

        public void Dispose()
        {
            lock (DataflowBlock.Gate) links.Remove(this);
        }
    }

    protected readonly Queue<TOutput> output = new();
    protected readonly List<Link> links = [];
    protected long nextId = 1;
    bool isOffering;

    protected override bool IsBusy => false;
    protected override bool HasOutput => output.Count > 0;
    protected override void DropOutput() => output.Clear();
    protected virtual int Weight(TOutput message) => 1;
    protected int Available { get { lock (DataflowBlock.Gate) return output.Count; } }

    public IDisposable LinkTo(ITargetBlock<TOutput> target, DataflowLinkOptions linkOptions)
    {
        ArgumentNullException.ThrowIfNull(target);
        lock (DataflowBlock.Gate)
        {
            var link = new Link(links, target, linkOptions);
            links.Insert(linkOptions.Append ? links.Count : 0, link);
            if (link.Propagates) (target as Block<TOutput>)?.Follow(Completion);
            Welcome(link);
            if (Completion.IsCompleted) OnCompleted();
            return link;
        }
    }

    public virtual TOutput ConsumeMessage(DataflowMessageHeader messageHeader, ITargetBlock<TOutput> target, out bool messageConsumed)
    {
        lock (DataflowBlock.Gate)
        {
            messageConsumed = messageHeader.Id == nextId && output.Count > 0;
            if (!messageConsumed) return default;
            links.Find(link => link.Target == target)?.CountMessage();
            return Take();
        }
    }

    public virtual bool TryReceive(Predicate<TOutput> filter, out TOutput item)
    {
        lock (DataflowBlock.Gate)
        {
            bool isThere = output.Count > 0 && (filter == null || filter(output.Peek()));
            item = isThere ? Take() : default;
            return isThere;
        }
    }

    public virtual bool TryReceiveAll(out IList<TOutput> items)
    {
        lock (DataflowBlock.Gate)
        {
            items = output.Count == 0 ? null : new List<TOutput>();
            for (int count = output.Count; count > 0; count--) items.Add(Take());
            return items != null;
        }
    }

    protected void Emit(TOutput message)
    {
        if (isAborted) return;
        output.Enqueue(message);
        OfferSoon();
        Explain();
    }

    protected virtual void Welcome(Link link)
    {
        if (output.Count > 0 && OfferTo(link, output.Peek())) Take();
    }

    protected virtual void OfferAll()
    {
        while (output.Count > 0 && Array.Exists(links.ToArray(), link => OfferTo(link, output.Peek()))) Take();
    }

    protected bool OfferTo(Link link, TOutput message)
    {
        DataflowMessageStatus status = link.Target.OfferMessage(new DataflowMessageHeader(nextId), message, this, false);
        if (status == DataflowMessageStatus.Accepted) link.CountMessage();
        if (status == DataflowMessageStatus.DecliningPermanently) link.Dispose();
        return status == DataflowMessageStatus.Accepted;
    }

    protected TOutput Take()
    {
        TOutput message = output.Dequeue();
        nextId++;
        Release(Weight(message));
        OfferSoon();
        return message;
    }

    protected virtual bool HasAudience => links.Count > 0;

    void OfferSoon()
    {
        if (isOffering || output.Count == 0 || !HasAudience) return;
        isOffering = true;
        Schedule(() =>
        {
            lock (DataflowBlock.Gate)
            {
                try { OfferAll(); }
                catch (Exception failure) { Abort([failure]); }
                isOffering = false;
            }
        });
    }

    protected override void OnCompleted()
    {
        foreach (Link link in links.FindAll(link => link.Propagates))
        {
            if (Completion.IsFaulted) link.Target.Fault(Completion.Exception);
            else link.Target.Complete();
        }
        links.Clear();
    }
}

// Running a delegate on each message, on as many workers as the options allow.
internal abstract class Executor<TInput, TOutput>(string name, ExecutionDataflowBlockOptions options)
    : Propagator<TInput, TOutput>(name, options)
{
    readonly Queue<TInput> input = new();
    readonly Dictionary<long, IEnumerable<TOutput>> early = [];
    readonly int mostWorkers = options?.MaxDegreeOfParallelism is -1 ? int.MaxValue : options?.MaxDegreeOfParallelism ?? 1;
    int workers, starting;
    long started, published;

    public int InputCount { get { lock (DataflowBlock.Gate) return input.Count; } }
    protected override bool IsBusy => workers > 0;
    protected virtual bool IsOrdered { get; } = options?.EnsureOrdered ?? true;

    // The outputs of one message. A delegate that is not async gives them with no task.
    protected abstract Task Start(TInput message, out IEnumerable<TOutput> results);
    protected abstract IEnumerable<TOutput> ResultsOf(Task task);

    protected override void Accept(TInput message)
    {
        input.Enqueue(message);
        AddWorker();
    }

    protected override void DropInput() => input.Clear();

    void AddWorker()
    {
        if (workers == mostWorkers || starting >= input.Count) return;
        workers++;
        starting++;
        Schedule(Work);
    }

    void Work()
    {
        for (bool isFirst = true; Next(isFirst, out TInput message, out long position); isFirst = false)
        {
            IEnumerable<TOutput> results = null;
            Task task = null;
            Guard(() => task = Start(message, out results));
            if (task == null) Publish(position, results);
            else if (task.IsCompleted) Finish(position, task);
            else
            {
                Suspend(position, task);
                return;
            }
        }
    }

    bool Next(bool isFirst, out TInput message, out long position)
    {
        lock (DataflowBlock.Gate)
        {
            if (isFirst) starting--;
            position = started;
            if (input.TryDequeue(out message)) return ++started > 0;
            workers--;
            Settle();
            return false;
        }
    }

    void Suspend(long position, Task task)
    {
        lock (DataflowBlock.Gate)
        {
            awaitedTasks.Add(task);
            Explain();
        }
        task.ConfigureAwait(false).GetAwaiter().OnCompleted(() =>
        {
            Finish(position, task);
            lock (DataflowBlock.Gate)
            {
                awaitedTasks.Remove(task);
                workers--;
                AddWorker();
                Settle();
            }
        });
    }

    void Finish(long position, Task task)
    {
        IEnumerable<TOutput> results = null;
        if (task.IsFaulted) Abort(task.Exception.InnerExceptions);
        else if (!task.IsCanceled) Guard(() => results = ResultsOf(task));
        Publish(position, results);
    }

    // A cancellation loses one message. Any other exception ends the block.
    void Guard(Action action)
    {
        try { action(); }
        catch (OperationCanceledException) { }
        catch (Exception failure) { Abort([failure]); }
    }

    void Publish(long position, IEnumerable<TOutput> results)
    {
        lock (DataflowBlock.Gate)
        {
            early[IsOrdered ? position : published] = results;
            while (early.Remove(published, out results))
            {
                published++;
                foreach (TOutput result in results ?? [])
                {
                    held++;
                    Emit(result);
                }
                Release(1);
            }
        }
    }
}

public sealed class ActionBlock<TInput> : Executor<TInput, ActionBlock<TInput>.Nothing>
{
    internal sealed class Nothing { }
    readonly Func<TInput, Task> action;

    public ActionBlock(Func<TInput, Task> action, ExecutionDataflowBlockOptions dataflowBlockOptions = null)
        : base("ActionBlock", dataflowBlockOptions) => this.action = action;

    public ActionBlock(Action<TInput> action, ExecutionDataflowBlockOptions dataflowBlockOptions = null)
        : base("ActionBlock", dataflowBlockOptions) => this.action = message => { action(message); return null; };

    public bool Post(TInput item) => DataflowBlock.Post(this, item);
    protected override bool IsOrdered => false;
    protected override IEnumerable<Nothing> ResultsOf(Task task) => null;

    protected override Task Start(TInput message, out IEnumerable<Nothing> results)
    {
        results = null;
        return action(message);
    }
}

public sealed class TransformBlock<TInput, TOutput> : Executor<TInput, TOutput>
{
    readonly Func<TInput, TOutput> transform;
    readonly Func<TInput, Task<TOutput>> transformAsync;

    public TransformBlock(Func<TInput, Task<TOutput>> transform, ExecutionDataflowBlockOptions dataflowBlockOptions = null)
        : base("TransformBlock", dataflowBlockOptions) => transformAsync = transform;

    public TransformBlock(Func<TInput, TOutput> transform, ExecutionDataflowBlockOptions dataflowBlockOptions = null)
        : base("TransformBlock", dataflowBlockOptions) => this.transform = transform;

    public int OutputCount => Available;
    protected override IEnumerable<TOutput> ResultsOf(Task task) => new[] { ((Task<TOutput>)task).GetAwaiter().GetResult() };

    protected override Task Start(TInput message, out IEnumerable<TOutput> results)
    {
        results = transform == null ? null : new[] { transform(message) };
        return transformAsync?.Invoke(message);
    }
}

public sealed class TransformManyBlock<TInput, TOutput> : Executor<TInput, TOutput>
{
    readonly Func<TInput, IEnumerable<TOutput>> transform;
    readonly Func<TInput, Task<IEnumerable<TOutput>>> transformAsync;

    public TransformManyBlock(Func<TInput, IEnumerable<TOutput>> transform, ExecutionDataflowBlockOptions dataflowBlockOptions = null)
        : base("TransformManyBlock", dataflowBlockOptions) => this.transform = transform;

    public TransformManyBlock(
        Func<TInput, Task<IEnumerable<TOutput>>> transform, ExecutionDataflowBlockOptions dataflowBlockOptions = null)
        : base("TransformManyBlock", dataflowBlockOptions) => transformAsync = transform;

    public int OutputCount => Available;
    protected override IEnumerable<TOutput> ResultsOf(Task task) => ((Task<IEnumerable<TOutput>>)task).GetAwaiter().GetResult()?.ToList();

    protected override Task Start(TInput message, out IEnumerable<TOutput> results)
    {
        results = transform?.Invoke(message)?.ToList();
        return transformAsync?.Invoke(message);
    }
}

public sealed class BufferBlock<T>(DataflowBlockOptions dataflowBlockOptions = null)
    : Propagator<T, T>("BufferBlock", dataflowBlockOptions)
{
    public int Count => Available;
    protected override void Accept(T message) => Emit(message);
}

public sealed class BatchBlock<T>(int batchSize, GroupingDataflowBlockOptions dataflowBlockOptions = null)
    : Propagator<T, T[]>("BatchBlock", dataflowBlockOptions)
{
    readonly List<T> batch = [];

    public int BatchSize { get; } = batchSize > 0 ? batchSize : throw new ArgumentOutOfRangeException("batchSize");
    public int OutputCount => Available;
    protected override int Weight(T[] message) => message.Length;

    public void TriggerBatch()
    {
        lock (DataflowBlock.Gate)
        {
            if (batch.Count > 0) Emit(batch.ToArray());
            batch.Clear();
        }
    }

    public override void Complete()
    {
        lock (DataflowBlock.Gate)
        {
            TriggerBatch();
            base.Complete();
        }
    }

    protected override void Accept(T message)
    {
        batch.Add(message);
        if (batch.Count == BatchSize) TriggerBatch();
    }
}

// Offering each message to every target, and keeping the latest for whoever asks afterwards.
internal abstract class Broadcaster<T>(string name, Func<T, T> clone, DataflowBlockOptions options)
    : Propagator<T, T>(name, options)
{
    T latest;
    bool hasLatest;

    protected override bool HasAudience => true;
    T Copy => clone == null ? latest : clone(latest);

    protected override void Accept(T message)
    {
        if (links.Count == 0) Keep(message);
        Emit(message);
    }

    protected void Keep(T message) => (latest, hasLatest) = (message, true);

    protected override void Welcome(Link link)
    {
        if (hasLatest && output.Count == 0) OfferTo(link, Copy);
    }

    protected override void OfferAll()
    {
        while (output.Count > 0)
        {
            Keep(output.Peek());
            foreach (Link link in links.ToArray()) OfferTo(link, Copy);
            Take();
        }
    }

    public override T ConsumeMessage(DataflowMessageHeader messageHeader, ITargetBlock<T> target, out bool messageConsumed)
    {
        messageConsumed = TryReceive(null, out T item);
        return item;
    }

    public override bool TryReceive(Predicate<T> filter, out T item)
    {
        lock (DataflowBlock.Gate)
        {
            bool isThere = hasLatest && (filter == null || filter(latest));
            item = isThere ? Copy : default;
            return isThere;
        }
    }

    public override bool TryReceiveAll(out IList<T> items)
    {
        items = TryReceive(null, out T item) ? new[] { item } : null;
        return items != null;
    }
}

public sealed class BroadcastBlock<T>(Func<T, T> cloningFunction, DataflowBlockOptions dataflowBlockOptions = null)
    : Broadcaster<T>("BroadcastBlock", cloningFunction, dataflowBlockOptions);

public sealed class WriteOnceBlock<T>(Func<T, T> cloningFunction, DataflowBlockOptions dataflowBlockOptions = null)
    : Broadcaster<T>("WriteOnceBlock", cloningFunction, dataflowBlockOptions)
{
    protected override void Accept(T message)
    {
        Keep(message);
        Emit(message);
        Complete();
    }
}

// One of a join's targets. Its messages wait in the buffer until every other target has one too.
internal sealed class JoinTarget<T>(Action changed, Action<Exception> fault) : ITargetBlock<T>
{
    public readonly Queue<T> Messages = new();
    public bool IsComplete;
    public bool IsExhausted => IsComplete && Messages.Count == 0;
    public Task Completion => throw new NotSupportedException();
    public void Fault(Exception exception) => fault(exception);

    public DataflowMessageStatus OfferMessage(DataflowMessageHeader header, T value, ISourceBlock<T> source, bool consume)
    {
        lock (DataflowBlock.Gate)
        {
            if (IsComplete) return DataflowMessageStatus.DecliningPermanently;
            Messages.Enqueue(consume ? source.ConsumeMessage(header, this, out _) : value);
            changed();
            return DataflowMessageStatus.Accepted;
        }
    }

    public void Complete()
    {
        lock (DataflowBlock.Gate)
        {
            IsComplete = true;
            changed();
        }
    }
}

public sealed class JoinBlock<T1, T2> : Propagator<Tuple<T1, T2>, Tuple<T1, T2>>
{
    readonly JoinTarget<T1> first;
    readonly JoinTarget<T2> second;

    public JoinBlock(GroupingDataflowBlockOptions dataflowBlockOptions = null) : base("JoinBlock", dataflowBlockOptions)
    {
        if (capacity > 0) throw Model.NotModeled("a JoinBlock with a BoundedCapacity");
        first = new(Join, ((IDataflowBlock)this).Fault);
        second = new(Join, ((IDataflowBlock)this).Fault);
    }

    public ITargetBlock<T1> Target1 => first;
    public ITargetBlock<T2> Target2 => second;
    public int OutputCount => Available;
    protected override void Accept(Tuple<T1, T2> message) => Emit(message);

    public override void Complete()
    {
        lock (DataflowBlock.Gate)
        {
            first.IsComplete = second.IsComplete = true;
            base.Complete();
        }
    }

    void Join()
    {
        if (first.Messages.Count > 0 && second.Messages.Count > 0)
            Emit(Tuple.Create(first.Messages.Dequeue(), second.Messages.Dequeue()));
        if (first.IsExhausted || second.IsExhausted) Complete();
    }
}
