public async Task<string> ListAsync()
{
    using var process = new Process { StartInfo = new ProcessStartInfo("git") { RedirectStandardOutput = true } };
    process.Start();
    var output = process.StandardOutput.ReadToEndAsync();
    await process.WaitForExitAsync();
    return await output;
}
