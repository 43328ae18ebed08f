"""The parts of .NET that reach outside the process. Even in a complete program they are stand-ins."""

import re

_TYPES = re.compile(
    r"File|File(Info|Stream\w*|System\w+|Mode|Access|Share|Options|Attributes)|Directory(Info)?|DriveInfo|SearchOption"
    r"|RandomAccess|ZipFile|(Named|Anonymous)Pipe\w+|Process(StartInfo)?|AppDomain|AppContext|ConsoleKey\w*|PosixSignal\w*"
    r"|(Sockets)?Http(Client)?Handler|HttpListener\w*|(Http)?Web(Client|Request|Response|Proxy)|\w*WebSocket\w*"
    r"|CookieContainer|DecompressionMethods|NetworkCredential|ServicePointManager|SecurityProtocolType"
    r"|Socket\w*|AddressFamily|ProtocolType|Tcp\w+|UdpClient|IPAddress|IPEndPoint|Dns|Ping|SmtpClient|Mail\w+"
)
_PARTS_OF_A_REQUEST = re.compile(r"Http\w+|\w+Content|\w+HeaderValue")
_MEMBERS = re.compile(
    r"Console\.(?!Write|Set(In|Out|Error)|OpenStandard(Out|Err)).*|Environment\.(?!StackTrace|FailFast).*"
    r"|Path\.(Get(Temp|Full|Random).*|Exists)"
    r"|new HttpClient\(\)|new Stream(Reader|Writer)\(string\)"
)
"""Of modeled types. A constructor goes with the type of its first argument."""


def is_io_type(name: str, is_on_the_network: bool) -> bool:
    """`name` may be qualified. `is_on_the_network` says that the program's every `HttpClient` is a stand-in."""
    patterns = (_TYPES, _PARTS_OF_A_REQUEST) if is_on_the_network else (_TYPES,)
    return any(pattern.fullmatch(part) for part in name.split(".") for pattern in patterns)


def is_io_member(name: str) -> bool:
    return _MEMBERS.fullmatch(name) is not None
