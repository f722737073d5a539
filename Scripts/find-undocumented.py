"""Lists the symbols of Swift symbol graphs that lack a doc comment, and then exits 1."""

import json
import sys
from pathlib import Path


def undocumented(graph: Path) -> list[str]:
    symbols = json.loads(graph.read_text())["symbols"]
    return [
        f"{symbol['location']['uri'].removeprefix('file://')}: "
        f"{'.'.join(symbol['pathComponents'])} has no doc comment"
        for symbol in symbols
        # What the compiler writes has no location, and an extension is not a symbol of ours.
        if "location" in symbol
        and "docComment" not in symbol
        and symbol["kind"]["identifier"] != "swift.extension"
    ]


if __name__ == "__main__":
    problems = [line for path in sys.argv[1:] for line in undocumented(Path(path))]
    sys.exit("\n".join(sorted(problems)) or 0)
