public async Task<ActionResult> Index() { await Task.Run(() => { var u = System.Web.HttpContext.Current.User; }); return View(); }
