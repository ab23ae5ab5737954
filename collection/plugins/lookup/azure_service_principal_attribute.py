"""The azure_service_principal_attribute lookup."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..plugin_utils.lookup import AzureLookup

DOCUMENTATION = """
name: azure_service_principal_attribute
short_description: Look up the object id of the service principal that signs in
description: Asks Microsoft Graph for the service principal of I(client_id). It signs in as the modules do.
author: The Lazuli contributors
extends_documentation_fragment: [lazuli.azure.common]
options:
  client_id:
    aliases: [azure_client_id]
  secret:
    aliases: [azure_secret]
  tenant:
    aliases: [azure_tenant]
  cloud_environment:
    aliases: [azure_cloud_environment]
"""

EXAMPLES = """
- name: Remember who the playbook runs as
  ansible.builtin.set_fact:
    object_id: "{{ lookup('azure.azcollection.azure_service_principal_attribute') }}"
"""

RETURN = """
_raw:
  description: The object id.
  type: list
  elements: str
"""

ALIASES = {f"azure_{name}": name for name in ("client_id", "secret", "tenant", "cloud_environment")}


class LookupModule(AzureLookup):
    def run(self, terms: list[Any], variables: Mapping[str, Any] | None = None, **given: Any) -> list[str]:
        return self.values_of("servicePrincipalLookup", self.options_from(given, ALIASES), variables)
