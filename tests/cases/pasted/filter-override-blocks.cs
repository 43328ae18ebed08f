public class ApiKeyFilter : ActionFilterAttribute
{
    public override void OnActionExecuting(ActionExecutingContext context)
    {
        var keys = context.HttpContext.RequestServices.GetRequiredService<IKeyStore>();
        bool valid = keys.IsValidAsync(context.HttpContext.Request.Headers["X-Key"]).GetAwaiter().GetResult();
        if (!valid) context.Result = new UnauthorizedResult();
    }
}
