public class Loader : MonoBehaviour
{
    public async UniTask ShowAsync()
    {
        await ParseAsync();
        gameObject.SetActive(true);
    }

    async UniTask ParseAsync() => await UniTask.SwitchToThreadPool();
}
