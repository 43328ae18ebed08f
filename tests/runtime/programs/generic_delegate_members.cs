using static Show;

var w = new KeyValuePair<Action<int>, int>(Console.WriteLine, 1);
w.Key(w.Value);
var l = new Lazy<Func<int>>(() => () => 2);
Print(l.Value());
var b = new Box<Action> { Item = () => Print(3) };
b.Item();
Print(Task.FromResult<Func<int>>(() => 4).Result());
class Box<T>
{
    public T Item;
}
