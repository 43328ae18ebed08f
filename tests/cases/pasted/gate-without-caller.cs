public class Gate { readonly SemaphoreSlim _s = new(1, 1); public Task Enter() => _s.WaitAsync(); public void Exit() => _s.Release(); }
