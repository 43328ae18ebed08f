"""C# values at run time: objects, structs, refs, delegates, thrown exceptions and virtual dispatch."""
