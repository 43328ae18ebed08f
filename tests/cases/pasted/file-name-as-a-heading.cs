Controller:

    public ActionResult Index()
    {
        var m = Helper.Get().Result;   //HANGS HERE!!!
        return View(m);
    }

Helper.cs (simplified)

    public static async Task<Model> Get()
    {
        //snip
        var r = await http.GetAsync(...).ConfigureAwait(true);
        return await r.Content.ReadAsAsync<Model>();
    }

**EDIT:** I tried .Wait() too, same thing. Any ideas?
Thanks in advance!
