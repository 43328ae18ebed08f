public class Loader : MonoBehaviour
{
    void Start() => Debug.Log(LoadAsync().Result);

    async Task<int> LoadAsync()
    {
        await Task.Delay(100);
        return 1;
    }
}
