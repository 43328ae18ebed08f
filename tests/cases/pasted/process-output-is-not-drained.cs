public async Task<string> ListAsync()
{
    using var process = Process.Start(new ProcessStartInfo("git", "log") { RedirectStandardOutput = true });
    await process.WaitForExitAsync();
    return await process.StandardOutput.ReadToEndAsync();
}
