var set = new HashSet<Foo>(); var d = new Dictionary<Key, int>(); set.Add(await x.A()); d[k1] = 1; d[k2] = 2;
var sorted = (await x.ListAsync<Foo>()).OrderBy(f => f.Name).ToList();
List<Foo> l = await x.All(); l.Sort(); Console.WriteLine(l.OrderByDescending(f => f.Date).First() + string.Join(",", l.Select(f => f.Id)) + l.Max(f => f.Price) + l.Sum(f => f.Qty) + l.Average(f => f.Qty));
var byId = l.ToDictionary(f => f.Id); Console.WriteLine(string.Format("{0:N2} {1}", l[0].A, byId.Count)); l.Distinct().ToList(); l.Contains(l[0]);
