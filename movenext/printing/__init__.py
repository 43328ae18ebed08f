"""A bound program as C#, at any stage of lowering. Members with no state machine are copied as written."""

from movenext.printing.names import NameStyle
from movenext.printing.printed import Printed, PrintedMachine, SourceMap
from movenext.printing.unit import print_program

__all__ = ["NameStyle", "Printed", "PrintedMachine", "SourceMap", "print_program"]
