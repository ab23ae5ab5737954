"""Turns Ansible's values into a request for the worker."""

from __future__ import annotations

import datetime
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..module_utils.node import BridgeError

# The worker holds the same limits.
MAX_BYTES = 16 * 2**20
MAX_NESTING = 200

NUMBER_TAG = "__lazuli_number__"
LARGEST_EXACT_INTEGER = 2**53


def encode_request(request: Mapping[str, Any]) -> str:
    line = json.dumps(_plain(request, -2))
    if len(line) > MAX_BYTES:
        raise BridgeError(f"The task's options are larger than {MAX_BYTES // 2**20} MB. Azure takes 4 MB at most.")
    return line


def simulator_variables() -> dict[str, str]:
    """What confines a run to the simulator. It comes from the controller, so no task can unset it."""
    url = os.environ.get("LAZULI_SIMULATOR")
    if not url:
        return {}
    authority = Path(os.environ.get("NODE_EXTRA_CA_CERTS", ""))
    return {"LAZULI_SIMULATOR": url, "LAZULI_SIMULATOR_CA": authority.read_text() if authority.is_file() else ""}


def _plain(value: Any, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise BridgeError(f"The task's options are nested more than {MAX_NESTING} levels deep.")
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, (int, float)):
        # JSON would make 7 of 7.0, and a string option must keep it as written.
        exact = abs(value) < LARGEST_EXACT_INTEGER and (isinstance(value, int) or not value.is_integer())
        return value if exact else {NUMBER_TAG: repr(value)}
    if isinstance(value, Mapping):
        return {str(key): _plain(child, depth + 1) for key, child in value.items()}
    if isinstance(value, (list, tuple, set)):
        return [_plain(item, depth + 1) for item in value]
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    # A vault value decrypts when it is made a string.
    return str(value)
