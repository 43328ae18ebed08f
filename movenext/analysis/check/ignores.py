"""Comments that silence a finding: `// movenext: ignore ID, ID`, after the code on its line or alone above it."""

import re

from movenext.syntax import CompilationUnit

_COMMENT = re.compile(r"/[/*]\s*movenext:\s*ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)")


def ignored_in(unit: CompilationUnit) -> dict[int, list[str]]:
    """For each line, the ids that are silenced there."""
    source, found = unit.source, {}
    for comment in unit.comments:
        if match := _COMMENT.match(source[comment]):
            is_alone = source.line_at(comment.start).strip() == source[comment].strip()
            found[source.line_of(comment.start) + is_alone] = re.findall(r"[\w-]+", match[1])
    return found
