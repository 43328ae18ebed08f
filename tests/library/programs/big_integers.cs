using System.Numerics;
BigInteger factorial = 1;
for (int i = 2; i <= 25; i++) factorial *= i;
BigInteger a = BigInteger.Zero, b = BigInteger.One;
for (BigInteger i = 0; i < 100; i++) (a, b) = (b, a + b);
Console.WriteLine($"{factorial} {factorial:N0} {a} {-a / 1000} {-a % 1000} {a > long.MaxValue} {a == 0} {a.IsEven} {a.Sign}");
Console.WriteLine($"{BigInteger.Pow(2, 20000).ToString().Length} {BigInteger.ModPow(-4, 13, 497)} {BigInteger.Abs(-b) - b}");
Console.WriteLine($"{BigInteger.GreatestCommonDivisor(factorial, a)} {BigInteger.Parse(" -12 ")} {new BigInteger(7UL)} {(long)(a % 97)}");
Console.WriteLine(new[] { b, a, default }.Order().First().IsZero);
try { Console.WriteLine((int)a); } catch (OverflowException error) { Console.WriteLine(error.Message); }
try { Console.WriteLine(a / 0); } catch (DivideByZeroException error) { Console.WriteLine(error.Message); }
try { BigInteger.Parse("1.5"); } catch (FormatException error) { Console.WriteLine(error.Message); }
try { BigInteger.Pow(a, -1); } catch (ArgumentException error) { Console.WriteLine(error.Message); }
