"""The parts of streams and readers that C# cannot express: tracing a use after `Dispose`, and decoding bytes."""

import codecs

from movenext.library.declaration import declare
from movenext.library.system.encoding import Decoder, Encoding
from movenext.runtime.waitable import current_thread, span_of
from movenext.semantics.display import display
from movenext.semantics.types import Type
from movenext.source.text import NOWHERE
from movenext.trace import events
from movenext.values.exceptions import OBJECT_DISPOSED, thrown
from movenext.values.objects import Array, Object

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}

lifetime = declare("System.IO", "internal sealed class Lifetime")
decoder = declare("System.IO", "internal sealed class TextDecoder")


@lifetime.member("Lifetime(string refusal, string objectName = null)")
class Lifetime(Object):
    is_open = True
    _closed_at = NOWHERE

    def __init__(self, type: Type, refusal: str, object_name: str | None) -> None:
        self.type = type
        self._refusal = refusal
        self._object_name = object_name

    def close(self) -> None:
        thread = current_thread()
        thread.touch(self)
        if self.is_open:
            self.is_open, self._closed_at = False, span_of(thread.site)

    def ask(self) -> bool:
        current_thread().touch(self, is_write=False)
        return self.is_open

    def check(self, owner: Object) -> None:
        if self.ask():
            return
        thread = current_thread()
        if thread.is_tracing:
            thread.emit(events.Misused, "disposed", display(owner.type), self._closed_at)
        raise thrown(OBJECT_DISPOSED, self._refusal, ObjectName=self._object_name)


lifetime.member("bool IsOpen { get; }")(Lifetime.ask)
lifetime.member("void Close()")(Lifetime.close)
lifetime.member("void Check(object owner)")(Lifetime.check)


@decoder.member("TextDecoder(Encoding encoding, bool detectsMarks)")
class TextDecoder(Object):
    def __init__(self, type: Type, encoding: Encoding, detects_marks: bool) -> None:
        self.type = type
        self._marks = [mark for mark in _MARKS if detects_marks or mark == encoding.preamble]
        self.decoder = Decoder(encoding)

    def decode(self, buffer: Array, count: int) -> str:
        """A count of zero is the end of the stream."""
        data = bytes(buffer.items[:count])
        if mark := next((each for each in self._marks if data.startswith(each)), None):
            self.decoder = Decoder(Encoding(_MARKS[mark]))
            data = data.removeprefix(mark)
        if count:
            self._marks = []
        return self.decoder.decode(data, is_last=not count)


decoder.member("string Decode(byte[] buffer, int count)")(TextDecoder.decode)
decoder.member("void Reset()")(lambda self: self.decoder.state.reset())
