"""A run of Unity. Its scene belongs to the main thread, whose context logs an exception and goes on."""

from collections.abc import Callable
from functools import partial

from movenext.frameworks.rules import refusal
from movenext.frameworks.ui.running import UiRunner
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import disclose
from movenext.runtime.contexts import UiContext
from movenext.runtime.hosts import UiHost
from movenext.runtime.types import SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.waitable import Callback, Work
from movenext.semantics.standins import words
from movenext.values.exceptions import Catching, Thrown

_OF_A_BEHAVIOUR = words(
    """transform gameObject Instantiate Destroy GetComponent GetComponentInChildren FindObjectOfType StartCoroutine
    DontDestroyOnLoad"""
)


class _EngineObject(Role):
    name = "control"
    types = (
        "GameObject|(Rect)?Transform|Text|TMP_Text|TextMeshPro(UGUI)?|(Raw)?Image|Slider|Animator|Rigidbody(2D)?"
        r"|AudioSource|Camera|\w*Renderer|Texture2D"
    )
    names = "SceneManager|PlayerPrefs|Resources|GameObject|Camera|Time|transform|gameObject"
    members = words("SetActive text= transform gameObject")
    parts = "transform|gameObject"
    is_named_only_as_a_field = True
    is_on_the_ui = True


_ENGINE_OBJECT = _EngineObject()


class _LoggingContext(UiContext):
    def enqueue(self, work: Work, reason: str) -> None:
        if isinstance(work, Callback):
            work.action = partial(self._logging, work.action)
        super().enqueue(work, reason)

    def _logging(self, action: Callable[[], object]) -> None:
        with Catching() as caught:
            action()
        if caught.exception:
            disclose("Unity", "logs an exception from a posted callback, and goes on")


class _PlayerHost(UiHost):
    context_class = _LoggingContext
    context_type = subclass(SYNCHRONIZATION_CONTEXT, "UnitySynchronizationContext")


class UnityRunner(UiRunner):
    host = _PlayerHost
    own_roles = (_ENGINE_OBJECT,)
    control_is = "belongs to Unity's engine, which only the main thread may use"

    def is_on_a_control(self, use: Use) -> bool:
        is_the_engines = use.holder.role is _ENGINE_OBJECT or (use.is_own and use.name in _OF_A_BEHAVIOUR)
        return is_the_engines or super().is_on_a_control(use)

    def refusal(self, what: str) -> Thrown:
        return refusal(f"{what} can only be used from the main thread.", "UnityException")
