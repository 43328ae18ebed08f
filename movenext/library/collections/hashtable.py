"""`Hashtable`, which also serves as an exception's `Data`. It enumerates in the order of insertion."""

from movenext.library.collections import dictionaries
from movenext.library.collections.dictionaries import Dictionary, snapshot
from movenext.library.collections.enumerables import new_enumerator
from movenext.library.collections.interfaces import PLAIN
from movenext.library.collections.tables import HashTable
from movenext.library.declaration import declare
from movenext.semantics import core
from movenext.semantics.types import Type

hashtable = declare(PLAIN, "class Hashtable : IDictionary")
entry = declare(PLAIN, "struct DictionaryEntry")


@hashtable.member("Hashtable()")
def new_hashtable(type: Type = hashtable.type) -> Dictionary:
    created = Dictionary(type, (core.OBJECT, core.OBJECT), HashTable())
    created.element = entry.type
    return created


hashtable.member("object this[object key] { get; }")(lambda table, key: (table.find(key) or [None, None])[1])
hashtable.member("object this[object key] { set; }")(dictionaries.set_item)
hashtable.member("void Add(object key, object value)")(dictionaries.add)
hashtable.member("void Remove(object key)")(dictionaries.remove)
hashtable.member("void Clear()")(lambda table: table.table.clear())
hashtable.member("bool Contains(object key)", "bool ContainsKey(object key)")(lambda table, key: bool(table.find(key)))
hashtable.member("object SyncRoot { get; }")(lambda table: table)
hashtable.member("int Count { get; }")(lambda table: table.count)
hashtable.member("IEnumerator GetEnumerator()")(new_enumerator)
for _part, _word in enumerate(("Key", "Value")):
    hashtable.member(f"ICollection {_word}s {{ get; }}")(lambda table, part=_part: snapshot(table, part))
    entry.member(f"object {_word} {{ get; }}")(lambda entry, part=_part: entry.fields[part])
