var tool = new Process { StartInfo = { RedirectStandardOutput = true, RedirectStandardError = true } };
tool.Start();
var output = await tool.StandardOutput.ReadToEndAsync();
var errors = await tool.StandardError.ReadToEndAsync();
