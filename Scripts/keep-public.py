"""Copies an API digester dump without its `package` declarations, which are promised to nobody."""

import json
import sys
from typing import Any


def keep_public(node: dict[str, Any]) -> dict[str, Any]:
    for key in ("children", "accessors"):
        if key in node:
            node[key] = [child for child in node[key] if not child.get("isInternal")]
    return node


if __name__ == "__main__":
    json.dump(json.load(sys.stdin, object_hook=keep_public), sys.stdout)
