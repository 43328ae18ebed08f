"""From the page's question to its reply, wherever that runs."""

from msgspec.structs import asdict

from movenext.analysis.wording import capital
from movenext.options import Options
from movenext.pipeline import Snippet, reporting
from movenext.source.diagnostics import SourceError
from movenext.source.text import SourceText
from movenext.views.web import messages
from movenext.views.web.answer import answer, diagram, steps_of
from movenext.views.web.flags import without_flags


def reply_to(job: messages.Job) -> bytes:
    question = job.question
    options = Options(**asdict(question.settings), limits=job.limits)
    try:
        with reporting(SourceText(question.text)):
            return messages.answered(_answer(question, options))
    except SourceError as error:
        first = error.diagnostics[0]
        place = "" if first.source_line is None else f"Line {first.line}: "
        return messages.failed(capital(place + without_flags(first.message)))


def _answer(question: messages.Question, options: Options) -> object:
    if isinstance(question, messages.Explain):
        return answer(question.text, options, question.is_patient)
    if isinstance(question, messages.ReadStack):
        from movenext.views.web.stacks import read_trace

        return read_trace(question.trace, question.text, options.limits)
    snippet = Snippet(question.text, options)
    if isinstance(question, messages.Draw):
        return diagram(snippet, question.kind, question.format)
    from movenext.views.web import tools

    match question:
        case messages.Explore():
            return tools.explored(snippet, question.seconds)
        case messages.Replay():
            return steps_of(snippet, snippet.entries[question.entry], question.schedule)
        case messages.LoadTest():
            return tools.load_tested(snippet, question.requests, question.rate)
