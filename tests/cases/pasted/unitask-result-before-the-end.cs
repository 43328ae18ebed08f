public class Loader : MonoBehaviour
{
    void Start() => UniTask.Delay(100).GetAwaiter().GetResult();
}
