"""The parts of .NET that reach outside the process. Even in a complete program they are stand-ins."""

import re

from movenext.semantics.display import display
from movenext.semantics.standins import StandInSite
from movenext.semantics.types import Type

_TYPES = re.compile(
    r"File|File(Info|Stream\w*|System\w+|Mode|Access|Share|Options|Attributes)|Directory(Info)?|DriveInfo|SearchOption"
    r"|RandomAccess|ZipFile|Stream(Reader|Writer)|(Named|Anonymous)Pipe\w+|Process(StartInfo)?|AppDomain|AppContext"
    r"|Console|ConsoleKey\w*|Environment|PosixSignal\w*|Path"
    r"|\w*Http\w+|\w+Content|\w+HeaderValue|Web(Client|Request|Response|Proxy)|ClientWebSocket|WebSocket\w+"
    r"|CookieContainer|DecompressionMethods|NetworkCredential|ServicePointManager|SecurityProtocolType"
    r"|Socket\w*|AddressFamily|ProtocolType|Tcp\w+|UdpClient|IPAddress|IPEndPoint|Dns|Ping|SmtpClient|Mail\w+"
)
_ONLY_COMPUTED = re.compile(
    r"Console\.Set(In|Error)|Environment\.(StackTrace|FailFast)|Path\.(?!Get(Temp|Full|Random)|Exists)"
)
"""Members of those types whose result .NET works out by itself."""


def is_io_type(name: str) -> bool:
    return any(_TYPES.fullmatch(part) for part in name.split("."))


def is_real_io(site: StandInSite, receiver: Type | None) -> bool:
    holder = site.owner or receiver
    name = site.path if site.form == "new" else f"{display(holder) if holder else site.base or ''}.{site.name}"
    is_of_a_reader = site.form != "new" and receiver is not None and name.startswith("Stream")
    type_name = name if site.form == "new" or not (holder or site.base) else name.rpartition(".")[0]
    return is_io_type(type_name) and not is_of_a_reader and not _ONLY_COMPUTED.search(name)
