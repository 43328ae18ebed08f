public class Base
{
    public virtual string Load() => _http.GetStringAsync("a").Result;
}
public class Derived : Base
{
    public override string Load() => "cached";
}
