class Loader : MonoBehaviour
{
    async UniTaskVoid Start()
    {
        var loading = Load();
        await loading;
        await loading;
    }

    async UniTask Load() => await UniTask.Delay(10);
}
