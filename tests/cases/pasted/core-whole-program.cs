var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<TodoDb>(o => o.UseInMemoryDatabase("todo"));
var app = builder.Build();
var gate = new SemaphoreSlim(1);
app.MapGet("/", () => "hello");
app.MapPost("/todo", async (Todo todo, TodoDb db) =>
{
    await gate.WaitAsync();
    await db.Todos.AddAsync(todo);
    await gate.WaitAsync();
    return Results.Created($"/todo/{todo.Id}", todo);
});
await app.RunAsync();
record Todo(int Id, string Title);
