public class AuthFilter : IActionFilter
{
    public void OnActionExecuting(ActionExecutingContext context)
    {
        var user = _userManager.GetUserAsync(context.HttpContext.User).Result;
        if (user == null) context.Result = new UnauthorizedResult();
    }
    public void OnActionExecuted(ActionExecutedContext context) { }
}
