// A query is split into one run of neighbouring elements for each core. An operator that works element by element is
// applied lazily to each run. Any other first merges them, in their order. One that takes no delegate may be
// left to Enumerable.
using System.Collections;

namespace System.Linq;

public enum ParallelExecutionMode { Default, ForceParallelism }
public enum ParallelMergeOptions { Default, NotBuffered, AutoBuffered, FullyBuffered }

public static class ParallelEnumerable
{
    public static ParallelQuery<TSource> AsParallel<TSource>(this IEnumerable<TSource> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return new(options => Split(source, options), null, default);
    }

    public static ParallelQuery<TSource> AsParallel<TSource>(this Partitioner<TSource> source) =>
        Drain(source).AsParallel();

    public static ParallelQuery<int> Range(int start, int count) => Enumerable.Range(start, count).AsParallel();
    public static ParallelQuery<TResult> Repeat<TResult>(TResult element, int count) => Enumerable.Repeat(element, count).AsParallel();
    public static ParallelQuery<TResult> Empty<TResult>() => Enumerable.Empty<TResult>().AsParallel();

    internal static IEnumerable<T>[] Split<T>(IEnumerable<T> source, ParallelOptions options)
    {
        List<T> items;
        try { items = source.ToList(); }
        catch (Exception failure) when (failure is not (AggregateException or OperationCanceledException))
        {
            throw new AggregateException(failure);
        }
        int size = Math.Max(1, (items.Count - 1) / options.MaxDegreeOfParallelism + 1);
        return items.Chunk(size).Select(run => Watched(run, options.CancellationToken)).ToArray();
    }

    static IEnumerable<T> Drain<T>(Partitioner<T> source)
    {
        using IEnumerator<T> partition = source.GetPartitions(1)[0];
        while (partition.MoveNext()) yield return partition.Current;
    }

    static IEnumerable<T> Watched<T>(IEnumerable<T> run, CancellationToken token) =>
        token.CanBeCanceled ? run.TakeWhile(_ => !token.IsCancellationRequested) : run;
}

[RunsItsOwnDelegates]
public class ParallelQuery<T> : IEnumerable<T>
{
    private protected readonly Func<ParallelOptions, IEnumerable<T>[]> split;
    private protected readonly int? degree;
    private protected readonly CancellationToken token;

    internal ParallelQuery(Func<ParallelOptions, IEnumerable<T>[]> split, int? degree, CancellationToken token) =>
        (this.split, this.degree, this.token) = (split, degree, token);

    public ParallelQuery<T> AsOrdered() => this;
    public ParallelQuery<T> AsUnordered() => this;
    public ParallelQuery<T> WithExecutionMode(ParallelExecutionMode executionMode) => this;
    public ParallelQuery<T> WithMergeOptions(ParallelMergeOptions mergeOptions) => this;
    public ParallelQuery<T> WithCancellation(CancellationToken cancellationToken) => new(split, degree, cancellationToken);
    public IEnumerable<T> AsSequential() => this;
    public IEnumerable<T> AsEnumerable() => this;

    public ParallelQuery<T> WithDegreeOfParallelism(int degreeOfParallelism) => degreeOfParallelism is < 1 or > 512
        ? throw new ArgumentOutOfRangeException("degreeOfParallelism")
        : new ParallelQuery<T>(split, degreeOfParallelism, token);

    public ParallelQuery<T> Where(Func<T, bool> predicate) => Each(run => run.Where(predicate));
    public ParallelQuery<TResult> Select<TResult>(Func<T, TResult> selector) => Each(run => run.Select(selector));
    public ParallelQuery<TResult> SelectMany<TResult>(Func<T, IEnumerable<TResult>> selector) => Each(run => run.SelectMany(selector));

    public ParallelQuery<TResult> SelectMany<TCollection, TResult>(
        Func<T, IEnumerable<TCollection>> collectionSelector, Func<T, TCollection, TResult> resultSelector) =>
        Each(run => run.SelectMany(collectionSelector, resultSelector));

    public ParallelQuery<T> Where(Func<T, int, bool> predicate) =>
        Indexed().Where(pair => predicate(pair.Item, pair.Index)).Select(pair => pair.Item);

    public ParallelQuery<TResult> Select<TResult>(Func<T, int, TResult> selector) =>
        Indexed().Select(pair => selector(pair.Item, pair.Index));

    public ParallelQuery<T> Take(int count) => Whole(all => all.Take(count));
    public ParallelQuery<T> Skip(int count) => Whole(all => all.Skip(count));
    public ParallelQuery<T> TakeWhile(Func<T, bool> predicate) => Whole(all => all.TakeWhile(predicate));
    public ParallelQuery<T> SkipWhile(Func<T, bool> predicate) => Whole(all => all.SkipWhile(predicate));
    public ParallelQuery<T> Distinct() => Whole(all => all.Distinct());
    public ParallelQuery<T> Reverse() => Whole(all => all.Reverse());
    public ParallelQuery<T> Concat(ParallelQuery<T> second) => Whole(all => all.Concat(second));
    public ParallelQuery<IGrouping<TKey, T>> GroupBy<TKey>(Func<T, TKey> keySelector) => Whole(all => all.GroupBy(keySelector));

    public ParallelQuery<IGrouping<TKey, TElement>> GroupBy<TKey, TElement>(Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        Whole(all => all.GroupBy(keySelector, elementSelector));

    public ParallelQuery<TResult> Zip<TSecond, TResult>(ParallelQuery<TSecond> second, Func<T, TSecond, TResult> resultSelector) =>
        Whole(all => all.Zip(second)).Select(pair => resultSelector(pair.First, pair.Second));

    public OrderedParallelQuery<T> OrderBy<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer = null) =>
        new(options => Merge(options).OrderBy(keySelector, comparer), degree, token);

    public OrderedParallelQuery<T> OrderByDescending<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer = null) =>
        new(options => Merge(options).OrderByDescending(keySelector, comparer), degree, token);

    public int Count(Func<T, bool> predicate) => Where(predicate).Count();
    public bool Any(Func<T, bool> predicate) => Run(Options, run => run.Any(predicate)).Contains(true);
    public bool All(Func<T, bool> predicate) => !Any(item => !predicate(item));
    public int Sum(Func<T, int> selector) => Select(selector).Sum();
    public long Sum(Func<T, long> selector) => Select(selector).Sum();
    public double Sum(Func<T, double> selector) => Select(selector).Sum();
    public decimal Sum(Func<T, decimal> selector) => Select(selector).Sum();
    public double Average(Func<T, double> selector) => Select(selector).Average();
    public decimal Average(Func<T, decimal> selector) => Select(selector).Average();
    public double Average(Func<T, int> selector) => Select(selector).Average();
    public T First(Func<T, bool> predicate) => Firsts(predicate).First(_ => true);
    public T FirstOrDefault(Func<T, bool> predicate) => Firsts(predicate).FirstOrDefault();
    public TResult Min<TResult>(Func<T, TResult> selector) => Select(selector).Min();
    public TResult Max<TResult>(Func<T, TResult> selector) => Select(selector).Max();

    public Dictionary<TKey, T> ToDictionary<TKey>(Func<T, TKey> keySelector) => ToDictionary(keySelector, item => item);

    public Dictionary<TKey, TElement> ToDictionary<TKey, TElement>(Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        Alone(all => all.ToDictionary(keySelector, elementSelector));

    public T Aggregate(Func<T, T, T> func)
    {
        IEnumerable<T> Reduce(IEnumerable<T> run) => run.Chunk(int.MaxValue).Select(items => items.Aggregate(func));
        return Each<T>(Reduce).Whole<T>(Reduce).Single();
    }

    public TAccumulate Aggregate<TAccumulate>(TAccumulate seed, Func<TAccumulate, T, TAccumulate> func) => Alone(all => all.Aggregate(seed, func));

    public TResult Aggregate<TAccumulate, TResult>(
        TAccumulate seed, Func<TAccumulate, T, TAccumulate> updateAccumulatorFunc,
        Func<TAccumulate, TAccumulate, TAccumulate> combineAccumulatorsFunc, Func<TAccumulate, TResult> resultSelector) =>
        Aggregate<TAccumulate, TResult>(() => seed, updateAccumulatorFunc, combineAccumulatorsFunc, resultSelector);

    public TResult Aggregate<TAccumulate, TResult>(
        Func<TAccumulate> seedFactory, Func<TAccumulate, T, TAccumulate> updateAccumulatorFunc,
        Func<TAccumulate, TAccumulate, TAccumulate> combineAccumulatorsFunc, Func<TAccumulate, TResult> resultSelector)
    {
        TAccumulate[] parts = Run(Options, run => run.Aggregate(seedFactory(), updateAccumulatorFunc));
        return resultSelector(parts.Length == 0 ? seedFactory() : parts.Aggregate(combineAccumulatorsFunc));
    }

    public void ForAll(Action<T> action) => Run(Options, run =>
    {
        foreach (T item in run) action(item);
        return true;
    });

    public IEnumerator<T> GetEnumerator() => Merge(Options).GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    ParallelOptions Options => new() { MaxDegreeOfParallelism = degree ?? Environment.ProcessorCount, CancellationToken = token };
    ParallelQuery<(int Index, T Item)> Indexed() => Whole(all => all.Select((item, index) => (index, item)));
    IEnumerable<T> Merge(ParallelOptions options) => Run(options, run => run.ToList()).SelectMany(run => run);

    IEnumerable<T> Firsts(Func<T, bool> predicate) => Each(run => run.Where(predicate).Take(1));
    TResult Alone<TResult>(Func<IEnumerable<T>, TResult> compute) => Whole(all => new[] { all }.Select(compute)).Single();

    ParallelQuery<TResult> Each<TResult>(Func<IEnumerable<T>, IEnumerable<TResult>> apply) =>
        new(options => Array.ConvertAll(split(options), run => apply(run)), degree, token);

    ParallelQuery<TResult> Whole<TResult>(Func<IEnumerable<T>, IEnumerable<TResult>> apply) =>
        new(options => ParallelEnumerable.Split(apply(Merge(options)), options), degree, token);

    // Every run is carried through, even after another has thrown.
    TResult[] Run<TResult>(ParallelOptions options, Func<IEnumerable<T>, TResult> consume)
    {
        options.CancellationToken.ThrowIfCancellationRequested();
        IEnumerable<T>[] runs = split(options);
        var results = new TResult[runs.Length];
        var failures = new Exception[runs.Length];
        Parallel.For(0, runs.Length, index =>
        {
            try { results[index] = consume(runs[index]); }
            catch (Exception failure) { failures[index] = failure; }
        });
        Exception[] thrown = Array.FindAll(failures, failure => failure != null);
        if (options.CancellationToken.IsCancellationRequested && thrown.All(failure => failure is OperationCanceledException))
            throw new OperationCanceledException(
                "The query has been canceled via the token supplied to WithCancellation.", options.CancellationToken);
        return thrown.Length == 0 ? results : throw new AggregateException(thrown);
    }
}

[RunsItsOwnDelegates]
public sealed class OrderedParallelQuery<T> : ParallelQuery<T>
{
    readonly Func<ParallelOptions, IOrderedEnumerable<T>> sort;

    internal OrderedParallelQuery(Func<ParallelOptions, IOrderedEnumerable<T>> sort, int? degree, CancellationToken token)
        : base(options => ParallelEnumerable.Split(sort(options), options), degree, token) => this.sort = sort;

    public OrderedParallelQuery<T> ThenBy<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer = null) =>
        new(options => sort(options).ThenBy(keySelector, comparer), degree, token);

    public OrderedParallelQuery<T> ThenByDescending<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer = null) =>
        new(options => sort(options).ThenByDescending(keySelector, comparer), degree, token);
}
