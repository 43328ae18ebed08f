public void Export()
{
    using (var writer = new StreamWriter("out.txt"))
    {
        writer.WriteAsync("rows");
    }
}
// expect: completed not-awaited disposed-before-completion unobserved-exception
