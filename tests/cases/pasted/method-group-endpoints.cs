app.MapGet("/a", GetAll);
app.MapGet("/b", Handlers.Other);
app.Use(async (context, next) => { await next(); });
app.Run();
static async Task<IResult> GetAll(TodoDb db) => TypedResults.Ok(await db.Todos.Select(x => new Dto(x)).ToArrayAsync());
