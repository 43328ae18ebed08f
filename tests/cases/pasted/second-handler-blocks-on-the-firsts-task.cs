private Task<string> _config;
private void Form1_Load(object sender, EventArgs e) { _config = LoadConfigAsync(); }
private void Show_Click(object sender, EventArgs e) { label1.Text = _config.Result; }
private async Task<string> LoadConfigAsync() { await Task.Delay(5000); return "x"; }
