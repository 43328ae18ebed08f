public async Task EnterAsync()
{
    await Task.Delay(100).ConfigureAwait(false);
    SceneManager.LoadScene("arena");
}
