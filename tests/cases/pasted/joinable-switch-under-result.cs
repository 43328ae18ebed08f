public string GetSolutionName() => Task.Run(GetNameAsync).Result;
private async Task<string> GetNameAsync()
{
    await ThreadHelper.JoinableTaskFactory.SwitchToMainThreadAsync();
    return _dte.Solution.FullName;
}
