var tool = new Process { StartInfo = { RedirectStandardOutput = true, RedirectStandardError = true } };
tool.Start();
await Task.WhenAll(tool.StandardOutput.ReadToEndAsync(), tool.StandardError.ReadToEndAsync());
await tool.WaitForExitAsync();
