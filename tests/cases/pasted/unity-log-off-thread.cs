public class Spawner : MonoBehaviour
{
    async void Start() => await Task.Run(() => Debug.Log("working"));
}
