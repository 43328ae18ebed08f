[FunctionName("Resize")]
public static async Task<IActionResult> Run([HttpTrigger(AuthorizationLevel.Function, "post")] HttpRequest req, ILogger log)
{
    string body = await new StreamReader(req.Body).ReadToEndAsync();
    dynamic data = JsonConvert.DeserializeObject(body);
    string name = data?.name;
    return name != null ? new OkObjectResult(name) : new BadRequestResult();
}
