public string List()
{
    var process = new Process();
    process.StartInfo.RedirectStandardOutput = true;
    process.Start();
    process.WaitForExit();
    return process.StandardOutput.ReadToEnd();
}
