# A small web tier. Nothing here is particular to Lazuli: it is written for azure.azcollection.
- name: A network, a load balancer and a web server
  hosts: localhost
  connection: local
  gather_facts: false
  module_defaults:
    group/azure.azcollection.all:
      subscription_id: "{{ lookup('ansible.builtin.env', 'AZURE_SUBSCRIPTION_ID') }}"
  tasks:
    - name: Resource group
      azure.azcollection.azure_rm_resourcegroup:
        name: shop
        location: westeurope

    - name: Network
      azure.azcollection.azure_rm_virtualnetwork:
        resource_group: shop
        name: net
        address_prefixes_cidr: [10.1.0.0/16]

    - name: Subnet
      azure.azcollection.azure_rm_subnet:
        resource_group: shop
        virtual_network_name: net
        name: web
        address_prefix_cidr: 10.1.0.0/24
