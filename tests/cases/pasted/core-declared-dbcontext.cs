public class Blog { public int Id { get; set; } public string Url { get; set; } public List<Post> Posts { get; set; } }
public class BlogDb : DbContext
{
    public BlogDb(DbContextOptions<BlogDb> options) : base(options) { }
    public DbSet<Blog> Blogs { get; set; }
    public DbSet<Post> Posts => Set<Post>();
}
public class BlogsController : ControllerBase
{
    private readonly BlogDb _store;
    public BlogsController(BlogDb store) => _store = store;
    public async Task<ActionResult<int>> Get()
    {
        var blogs = _store.Blogs.Where(b => b.Url.Contains("x")).Include(b => b.Posts).ToListAsync();
        var posts = _store.Posts.CountAsync();
        return (await blogs).Count + await posts;
    }
}
