"""What the controller and a remote host both need in order to talk to a worker."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from typing import Any


class BridgeError(Exception):
    """A failure outside the worker. Its text becomes the task's message."""


def find_node(environment: Mapping[str, str], where: str, advice: str = "") -> str:
    wanted = environment.get("LAZULI_NODE") or "node"
    node = shutil.which(wanted, path=environment.get("PATH"))
    if node is None:
        raise BridgeError(
            f"Lazuli needs Node.js 20 or later, and `{wanted}` was not found on {where}. "
            f"Install Node.js there, or set LAZULI_NODE to its path.{advice}"
        )
    return node


def node_environment(environment: Mapping[str, str]) -> dict[str, str]:
    """Certificates and credentials come with each request, so the process itself gets none."""
    return {name: value for name, value in environment.items() if not name.startswith(("AZURE_", "NODE_EXTRA_CA_CERTS"))}


def read_result(lines: Iterable[bytes], show: Callable[[str], None]) -> dict[str, Any] | None:
    """Shows progress until the result comes. None if the worker stopped first."""
    for line in lines:
        if not line.endswith(b"\n"):
            break
        message = json.loads(line)
        if "result" in message:
            return dict(message["result"])
        show(message["progress"])
    return None
