public async Task<string> AskAsync(CancellationToken token)
{
    var answer = oracle.AskAsync(token);
    var winner = await Task.WhenAny(answer, Task.Delay(5000));
    if (winner != answer) throw new TimeoutException();
    return await answer;
}
