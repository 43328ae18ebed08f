Parallel.For(0, 2, (i, state) => { Console.Write(i); state.Stop(); });
// results: 0 | 01 | 1 | 10
