"""What kind of thing a stand-in is, going by its type's name, its own name and the members used."""

import re
from functools import cache

from msgspec import Struct

from movenext.semantics.standins import words


class Role(Struct, eq=False):
    name: str
    types: str = "(?!)"
    """Patterns for the whole name of its type, and where that is unknown for its own, without leading underscores."""
    names: str = "(?!)"
    members: frozenset[str] = frozenset()
    """Using one of these gives it away. `Text=` is an assignment."""
    operations: frozenset[str] = frozenset()
    """I/O that .NET itself does. With `Async` after the name it captures no context, and without it blocks."""
    parts: str = "(?!)"
    """A pattern for the members that inherit the role."""


_QUERIES = words(
    """ToList ToArray ToDictionary ToHashSet First FirstOrDefault Single SingleOrDefault Last LastOrDefault Count
    LongCount Any All Sum Min Max Average Find Load SaveChanges ExecuteUpdate ExecuteDelete ExecuteSqlRaw ExecuteSql
    ExecuteSqlInterpolated Migrate EnsureCreated BeginTransaction"""
)
_WIDGETS = "Label|Button|TextBox|TextBlock|ComboBox|ListBox|CheckBox|PictureBox|ListView|TreeView|GridView|DataGrid"
_WIDGETS += "|ProgressBar|StatusBar|Panel"

_OTHER_CONTEXTS = (
    "Http|Sync|Action|Execution|Validation|Bot|Hub|Server|Consume|Function|Lambda|Job|Turn|Authorization|Exception"
    "|Result|Resource|Request|Message|Health|Security|User|Test|Edit|Orchestration|Durable|Model|View|Render|Graphics"
    "|Drawing|Task|Call|Operation|Command|Interaction|Socket|Perform|Tenant|Resolve|Log|Controller|Filter|Pipeline"
)
"""What comes before `Context` in the types of frameworks other than Entity Framework."""

PLAIN = Role("")
DISPATCHER = Role(
    "dispatcher", types="(Core)?Dispatcher(Queue)?", names=r"(?i:\w*dispatcher(Queue)?)|MainThread|Device"
)
CONTROL = Role(
    "control",
    types=rf"\w*({_WIDGETS})|Control|UserControl|Form\d*|Window|MainWindow|ContentPage|FrameworkElement",
    names=rf"(?i:(rich|data)?({_WIDGETS}))\d*|(?!Message|Mouse|Bounding|\w*Dialog)(\w+({_WIDGETS})|[A-Z]\w*Box)\d*"
    r"|(lbl|btn|txt|tb|cmb|lst|chk|dgv|rtb)[A-Z_\d]\w*",
    members=words(
        "Text= IsEnabled= ItemsSource= DataSource= Visibility= Visible= BackColor= InvokeRequired AppendText"
    ),
    parts="Items|Controls|Children|Rows|Columns|Nodes|Series|Points|Inlines",
)
DATABASE = Role(
    "dbcontext",
    types=rf"\w*(Db|DB|Entities|(Db|DB|Data)Context)|DbSet|I(Ordered)?Queryable"
    rf"|(?!Context|I?(?:{_OTHER_CONTEXTS})(?![a-z]{{1,2}}Context))\w*Context",
    names=r"(?i:db|ctx|context|\w*(db|data)Context(Async)?)|[a-z]\w*Db",
    members=words("SaveChanges SaveChangesAsync"),
    operations=_QUERIES,
    parts=r"(?!(ChangeTracker|Local|Claims|Headers|Request|Response|Message|Arguments|Parameters|Properties)$)\w*",
)
SQL = Role(
    "connection",
    types=r"\w*(Sql|Sqlite|SQLite|Npgsql|Oracle|Db)(Connection|Command)",
    names="conn|con|cnn|connection|cmd|sqlConnection|sqlCommand",
    operations=words(
        """Open Execute ExecuteReader ExecuteNonQuery ExecuteScalar Query QueryFirst QueryFirstOrDefault QuerySingle
        QuerySingleOrDefault QueryMultiple"""
    ),
    parts="CreateCommand",
)
HTTP = Role(
    "http",
    types="HttpClient|HttpMessageHandler|WebClient|(Http)?WebRequest",
    names=r"(?i:\w*httpClient|http|client|webClient)|CreateClient",
    operations=words("Get Post Put Patch Delete Send"),
)
MEMORY = Role("memory", types="MemoryStream|StringReader|StringWriter")
STREAM = Role(
    "stream",
    types=r"\w*(Stream|StreamReader|StreamWriter|Socket|TcpClient|TcpListener|UdpClient)",
    names=r"(?i:\w*(stream|socket)|reader|writer)|Open(Read|Write|Text)",
    operations=words("Read ReadLine ReadToEnd ReadExactly CopyTo Receive Accept AcceptTcpClient Connect"),
)
LOGGER = Role("logger", types="I?Logger|ILog", names=r"(?i:\w*logger|log)|Debug|Trace")

_ROLES = (DISPATCHER, CONTROL, DATABASE, SQL, HTTP, MEMORY, STREAM, LOGGER)

BLOCKING_CALLS = words(
    """ReadAllText ReadAllBytes ReadAllLines WriteAllText WriteAllBytes WriteAllLines AppendAllText DownloadString
    DownloadData DownloadFile UploadString UploadData UploadFile GetResponse ExecuteReader ExecuteNonQuery ExecuteScalar
    SaveChanges WaitForExit GetHostEntry GetHostAddresses"""
)
"""I/O, whatever they are called on."""
FRAMEWORK_CALLS = {f"{name}Async" for name in BLOCKING_CALLS} | words(
    """GetStringAsync GetByteArrayAsync GetStreamAsync GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync ReadAsAsync
    ReadAsStringAsync ReadAsByteArrayAsync ReadAsStreamAsync ReadFromJsonAsync DownloadStringTaskAsync ReadToEndAsync
    CopyToAsync FlushAsync ToListAsync FirstOrDefaultAsync SingleOrDefaultAsync"""
)
"""Async I/O that .NET itself does, whatever they are called on."""
SCHEDULERS = words(
    """JoinableTaskFactory AsyncContext AsyncContextThread AsyncLock AsyncLazy AsyncSemaphore AsyncManualResetEvent
    AsyncAutoResetEvent AsyncReaderWriterLock Observable DispatcherFrame ConcurrentExclusiveSchedulerPair UniTask
    ReaderWriterLock TaskEx Pipe DoEvents PushFrame AsParallel SwitchToMainThreadAsync RunSync RunWorkerAsync
    TakeFromAny TryTakeFromAny AddToAny TryAddToAny"""
)
"""Types and members that decide where or when code runs. A stand-in for one would give a wrong verdict."""


def may_share_a_connection(receiver: str) -> bool:
    """Its name suggests that a DbContext stands behind it."""
    return any(word in receiver.lower() for word in ("repo", "session", "unitofwork", "uow", "store", "manager"))


@cache
def role_of(type_name: str | None, name: str = "", members: frozenset[str] = frozenset()) -> Role:
    for role in _ROLES:
        if type_name is not None:
            if re.fullmatch(role.types, type_name.rpartition(".")[2]):
                return role
        elif re.fullmatch(role.names, name.removeprefix("m_").lstrip("_")):
            return role
    return next((role for role in _ROLES if role.members & members), PLAIN)


@cache
def inherits(role: Role, member: str) -> bool:
    return member not in role.operations and re.fullmatch(role.parts, member) is not None
