"""`StreamReader`, `StreamWriter` and `StringReader`. The first two buffer as .NET does, since a lost flush shows."""

import codecs
import re
from collections.abc import Callable

from movenext.library.declaration import declare
from movenext.library.programs.streams import MemoryStream, as_value_task, finished, shared
from movenext.library.system.arguments import invalid, require
from movenext.library.system.closable import Closable
from movenext.library.system.console import Writer
from movenext.library.system.encoding import Encoding
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.tasks import Task
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.strand import reserve

_BUFFER_SIZE = 1024
_SMALLEST_BUFFER = 128
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_ENCODING = "Stream stream, Encoding encoding = null"
_BUFFERING = "int bufferSize = -1, bool leaveOpen = false"

text_reader = declare("System.IO", "abstract class TextReader : IDisposable")
string_reader = declare("System.IO", "class StringReader : TextReader")
stream_reader = declare("System.IO", "class StreamReader : TextReader")
stream_writer = declare("System.IO", "class StreamWriter : TextWriter")
declare("System.Text", "class UTF8Encoding : Encoding").member(
    "UTF8Encoding(bool encoderShouldEmitUTF8Identifier = false)"
)(lambda type, has_mark: Encoding("utf-8", codecs.BOM_UTF8 * has_mark, type))


def _buffer_size(asked: int) -> int:
    return _BUFFER_SIZE if asked == -1 else max(asked, _SMALLEST_BUFFER)


class Reader(Closable):
    """As it stands, a `StringReader`."""

    refusal = "Cannot read from a closed TextReader."

    def __init__(self, type: Type, text: str) -> None:
        require(text, "s")
        self.type = type
        self.text = text
        self.at = 0

    def refill(self) -> None:
        """Called when all of `text` has been read."""

    def peek(self) -> int:
        self.check_open()
        if self.at == len(self.text):
            self.refill()
        return ord(self.text[self.at]) if self.at < len(self.text) else -1

    def read(self) -> int:
        unit = self.peek()
        self.at += unit >= 0
        return unit

    def read_until(self, ending: str) -> str:
        pieces = []
        while self.peek() >= 0:
            found = re.compile(ending).search(self.text, self.at)
            start, self.at = self.at, found.start() if found else len(self.text)
            pieces.append(self.text[start : self.at])
            if found:
                break
        return "".join(pieces)

    def read_to_end(self) -> str:
        return self.read_until("(?!)")

    def read_line(self) -> str | None:
        if self.peek() < 0:
            return None
        line = self.read_until("[\r\n]")
        if self.read() == ord("\r") and self.peek() == ord("\n"):
            self.at += 1
        return line


class StreamReader(Reader):
    object_name = "StreamReader"

    def __init__(
        self, type: Type, stream: MemoryStream, encoding: Encoding | None, detects: bool, size: int, leaves_open: bool
    ) -> None:
        require(stream, "stream")
        current_world().note(stream)
        if not stream.is_open:
            raise invalid("Stream was not readable.")
        super().__init__(type, "")
        self.stream = stream
        self._size, self._leaves_open = _buffer_size(size), leaves_open
        self._encoding = encoding or Encoding("utf-8", codecs.BOM_UTF8)
        self._marks = [mark for mark in _MARKS if detects or mark == self._encoding.preamble]
        self.discard()

    def discard(self) -> None:
        self.text, self.at = "", 0
        self._decoder = codecs.getincrementaldecoder(self._encoding.codec)("replace")

    def refill(self) -> None:
        self.text, self.at, has_more = "", 0, True
        while has_more and not self.text:
            data = bytes(self.stream.read(self._size))
            has_more = bool(data)
            if mark := next((each for each in self._marks if data.startswith(each)), None):
                self._encoding, data = Encoding(_MARKS[mark]), data.removeprefix(mark)
                self.discard()
            if has_more:
                self._marks = []
            self.text = self._encoding.units_of(self._decoder.decode(data, final=not has_more))

    def close(self) -> None:
        if self.is_open and not self._leaves_open:
            self.stream.close()
        super().close()


def _declare_reading(name: str, read: Callable[[Reader], str | None]) -> None:
    def start(reader: Reader, token: CancellationToken = NO_TOKEN) -> Task:
        reader.check_open()
        return finished(core.STRING, f"{name}Async", lambda: read(reader), token)

    shared(text_reader, f"string {name}()")(read)
    shared(text_reader, f"Task<string> {name}Async()")(start)
    with_token = f"Task<string> {name}Async(CancellationToken cancellationToken)"
    if read is Reader.read_line:
        shared(text_reader, f"Value{with_token}")(lambda *given: as_value_task(start(*given)))
    else:
        shared(text_reader, with_token)(start)


_declare_reading("ReadLine", Reader.read_line)
_declare_reading("ReadToEnd", Reader.read_to_end)
shared(text_reader, "int Peek()")(Reader.peek)
shared(text_reader, "int Read()")(Reader.read)
shared(text_reader, "void Close()", "void Dispose()")(lambda reader: reader.close())
string_reader.member("StringReader(string s)")(Reader)
stream_reader.member(f"StreamReader({_ENCODING}, bool detectEncodingFromByteOrderMarks = true, {_BUFFERING})")(
    StreamReader
)
stream_reader.member("Stream BaseStream { get; }")(lambda reader: reader.stream)
shared(stream_reader, "bool EndOfStream { get; }")(lambda reader: reader.peek() < 0)
shared(stream_reader, "void DiscardBufferedData()")(StreamReader.discard)


class StreamWriter(Writer):
    object_name = "StreamWriter"
    flushes_itself = False

    def __init__(
        self, type: Type, stream: MemoryStream, encoding: Encoding | None, size: int, leaves_open: bool
    ) -> None:
        require(stream, "stream")
        current_world().note(stream)
        if not stream.can_write:
            raise invalid("Stream was not writable.")
        super().__init__(type, self._buffer)
        self.stream = stream
        self._size, self._leaves_open = _buffer_size(size), leaves_open
        self._encoding = encoding or Encoding("utf-8")
        self._preamble = b"" if stream.position else self._encoding.preamble
        self._buffered = ""
        self._half_pair = ""

    def _buffer(self, text: str) -> None:
        current_thread().touch(self)
        self._buffered += text
        reserve(len(self._buffered))
        if len(self._buffered) > self._size:
            self._send((len(self._buffered) - 1) // self._size * self._size, is_last=False)
        if self.flushes_itself:
            self._send(len(self._buffered), is_last=False)

    def _send(self, count: int, is_last: bool) -> None:
        text, self._buffered = self._half_pair + self._buffered[:count], self._buffered[count:]
        self._half_pair = text[-1:] if not is_last and "\ud800" <= text[-1:] <= "\udbff" else ""
        if data := self._preamble + self._encoding.encode(text.removesuffix(self._half_pair)):
            self._preamble = b""
            self.stream.write(data)

    def flush(self) -> None:
        current_thread().touch(self)
        self.check_open()
        self._send(len(self._buffered), is_last=True)

    def close(self) -> None:
        current_thread().touch(self)
        if not self.is_open:
            return
        try:
            self._send(len(self._buffered), is_last=True)
        finally:
            if not self._leaves_open:
                super().close()
                self.stream.close()

    def set_flushes_itself(self, is_on: bool) -> None:
        self.flushes_itself = is_on
        self._buffer("")


stream_writer.member(f"StreamWriter({_ENCODING}, {_BUFFERING})")(StreamWriter)
stream_writer.member("Stream BaseStream { get; }")(lambda writer: writer.stream)
shared(stream_writer, "bool AutoFlush { get; }")(lambda writer: writer.flushes_itself)
shared(stream_writer, "bool AutoFlush { set; }")(StreamWriter.set_flushes_itself)
