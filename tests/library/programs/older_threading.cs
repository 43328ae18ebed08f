using System.Collections;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;

var shared = new ArrayList();
Parallel.ForEach(new Dealer(20), n => { lock (shared.SyncRoot) shared.Add(n); });
Console.WriteLine($"{shared.Count} {shared.Cast<int>().Sum()} {shared.Contains(3)}");
ICollection plain = new Queue<int>();
Console.WriteLine(plain.SyncRoot == plain);
try { _ = ((ICollection)new ConcurrentQueue<int>()).SyncRoot; } catch (NotSupportedException e) { Console.WriteLine(e.Message); }
var bits = new BitArray(3) { [1] = true };
Console.WriteLine(string.Join(",", bits.Cast<bool>()));
try { bits.Get(3); } catch (ArgumentOutOfRangeException e) { Console.WriteLine(e.Message); }
var handle = GCHandle.Alloc("kept");
Console.Write(handle.Target);
handle.Free();
Console.WriteLine($" {handle.IsAllocated} {new UnicodeEncoding().GetChars([65, 0])[0]} {new FieldAccessException().Message}");

class Dealer(int count) : Partitioner<int>
{
    int dealt;
    public override bool SupportsDynamicPartitions => true;
    public override IList<IEnumerator<int>> GetPartitions(int partitionCount) => throw new NotSupportedException();
    public override IEnumerable<int> GetDynamicPartitions()
    {
        for (int next; (next = Interlocked.Increment(ref dealt)) <= count;) yield return next;
    }
}
