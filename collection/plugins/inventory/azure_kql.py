"""The azure_kql inventory plugin."""

from __future__ import annotations

from ..plugin_utils.inventory_hosts import AzureInventory

DOCUMENTATION = """
name: azure_kql
short_description: Hosts from a query of Azure Resource Graph
description:
  - Each row of the result is a host, and each column a variable. A result that Azure cuts short fails the source.
  - The source's name must end in C(azure_kql.yml) or C(azure_kql.yaml).
  - Resource Graph learns of a change some time after it is made.
author: The Lazuli contributors
extends_documentation_fragment: [lazuli.azure.common, lazuli.azure.inventory, constructed, inventory_cache]
options:
  plugin:
    description: The plugin's name.
    required: true
    choices: [azure_kql, azure.azcollection.azure_kql, community.azure.azure_kql, lazuli.azure.azure_kql]
  graph_query:
    description: The query, in KQL. Its column C(inventory_hostname) gives each host's default name. It must be given.
    type: str
  subscription_ids:
    description: The subscriptions to search. Without it the query covers all that the identity can read.
    type: list
    elements: str
"""

EXAMPLES = """
# fleet.azure_kql.yml
plugin: azure.azcollection.azure_kql
graph_query: |
  Resources
  | where type =~ 'microsoft.compute/virtualmachines'
  | project id, inventory_hostname = name, location, tags
  | order by id asc
keyed_groups:
  - {key: location, prefix: region}
"""


class InventoryModule(AzureInventory):
    NAME = "lazuli.azure.azure_kql"
    QUERY = "inventoryGraphRows"
    QUERY_OPTIONS = ("graph_query", "subscription_ids")
    NAMELESS_ADVICE = "Give graph_query a column named inventory_hostname."
