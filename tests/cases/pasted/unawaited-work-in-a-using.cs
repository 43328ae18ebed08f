public void Export()
{
    using (var writer = new StreamWriter("out.txt"))
    {
        writer.WriteAsync("rows");
    }
}
