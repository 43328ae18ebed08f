"""C# text to a syntax tree: scanner.py, then lexer.py, then the automaton of csharp.lark, which calls builders/."""

from movenext.grammar.parser import parse, parse_file

__all__ = ["parse", "parse_file"]
