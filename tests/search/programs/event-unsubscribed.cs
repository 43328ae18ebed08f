Action changed = () => Console.Write("raised");
Task leave = Task.Run(() => { changed = null; });
if (changed != null) changed();
await leave;
// results:  | NullReferenceException | raised
