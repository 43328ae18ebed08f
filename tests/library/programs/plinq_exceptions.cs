var q = Enumerable.Range(1, 8).AsParallel();
try { q.First(n => 10 / (n - 1) > 100); } catch (Exception e) { Console.WriteLine(e.GetType().Name); }
try { q.ToDictionary(n => n % 2); } catch (Exception e) { Console.WriteLine(e.GetType().Name); }
try { q.Average(n => 1 / (n - 2)); } catch (Exception e) { Console.WriteLine(e.GetType().Name); }
try { q.OrderBy(n => 1 / (n - 2)).ToList(); } catch (Exception e) { Console.WriteLine(e.GetType().Name); }
try { q.Where(n => n > 100).Max(); } catch (Exception e) { Console.WriteLine(e.GetType().Name); }
