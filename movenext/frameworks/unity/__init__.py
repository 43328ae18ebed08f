"""Unity."""

from movenext.frameworks.framework import Marks
from movenext.frameworks.ui import UiFramework
from movenext.semantics.standins import words


class Unity(UiFramework):
    name = "unity"
    title = "Unity"
    models = {
        "unitask.cs": """UniTask UniTaskVoid UniTaskStatus UniTaskCompletionSource PlayerLoopTiming DelayType
        ThreadSwitch AsyncUniTaskMethodBuilder AsyncUniTaskVoidMethodBuilder"""
    }
    marks = Marks(
        bases=words("MonoBehaviour ScriptableObject NetworkBehaviour"),
        names=words("GameObject SceneManager UniTask UniTaskVoid UnityWebRequest PlayerPrefs StartCoroutine"),
        members=words("Debug.Log Debug.LogError Debug.LogWarning Debug.LogException"),
        namespaces=("UnityEngine.", "Cysharp.Threading.Tasks."),
        prose="Unity(?:3D)?(?! ?container)",
        project='Include="UnityEngine',
    )
