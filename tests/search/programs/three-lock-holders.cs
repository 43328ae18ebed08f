var gate = new object();
string order = "";
void Add(string name) { lock (gate) order += name; }
Task.WaitAll(Task.Run(() => Add("a")), Task.Run(() => Add("b")), Task.Run(() => Add("c")));
Console.Write(order);
// results: abc | acb | bac | bca | cab | cba
