"""What both lookups do with their options and results."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible.plugins.lookup import LookupBase
from ansible.utils.display import Display

from . import internals
from .query import ask


class AzureLookup(LookupBase):
    """Options go to the worker as given. It reads the environment, so lookups sign in as modules do."""

    def options_from(self, given: Mapping[str, Any], aliases: Mapping[str, str], own: tuple[str, ...] = ()) -> dict[str, Any]:
        known = [*internals.sign_in_option_names(), *own]
        options = {}
        for written, value in given.items():
            name = aliases.get(written, written)
            if name not in known:
                Display().warning(f"The Azure lookup has no option {written}, so it is ignored.")
            elif value is not None:
                options[name] = value
        return options

    def values_of(self, query: str, options: Mapping[str, Any], variables: Mapping[str, Any] | None) -> list[str]:
        # Ansible never evaluates a lookup's result, unless the user passes allow_unsafe.
        variables = variables or {}
        return list(ask(query, options, variables.get("playbook_dir", "."), bool(variables.get("ansible_check_mode")))["values"])
