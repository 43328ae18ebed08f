public class Spawner : MonoBehaviour
{
    async void Start()
    {
        await Task.Delay(100);
        Debug.Log(int.Parse("none"));
    }
}
