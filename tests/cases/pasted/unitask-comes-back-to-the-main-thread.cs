public class Loader : MonoBehaviour
{
    async UniTaskVoid Start()
    {
        var (a, b) = await UniTask.WhenAll(CountAsync(), UniTask.RunOnThreadPool(() => 2));
        await UniTask.Delay(TimeSpan.FromSeconds(1), cancellationToken: this.GetCancellationTokenOnDestroy());
        CountAsync().Forget();
        gameObject.SetActive(a + b == 3);
        Console.Write(a + b);
    }

    async UniTask<int> CountAsync()
    {
        await UniTask.Yield();
        return 1;
    }
}
