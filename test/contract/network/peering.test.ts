import { contract, idOf, network, resourceIn } from '../suite/contract.ts';

const remote = (name: string, prefix: string) =>
  resourceIn(`Microsoft.Network/virtualNetworks/${name}`, { properties: { addressSpace: { addressPrefixes: [prefix] } } });
const peer = (from: string, to: string) =>
  resourceIn(`Microsoft.Network/virtualNetworks/${from}/virtualNetworkPeerings/to-${to}`, {
    location: undefined,
    properties: { remoteVirtualNetwork: { id: idOf(`Microsoft.Network/virtualNetworks/${to}`) } },
  });

const given = [network, remote('hub', '10.2.0.0/16'), remote('far', '10.3.0.0/16')];
const address = { resource_group: 'rg', virtual_network: 'net' };

await contract('azure_rm_virtualnetworkpeering', {
  given,
  address: { ...address, name: 'to-hub' },
  create: { remote_virtual_network: 'hub', allow_virtual_network_access: true, allow_gateway_transit: true },
  update: { allow_forwarded_traffic: true, allow_gateway_transit: false },
  examples: [
    { args: { remote_virtual_network: { name: 'hub', resource_group: 'rg' }, use_remote_gateways: false } },
    { given: [peer('net', 'hub'), peer('hub', 'net'), remote('hub', '10.4.0.0/16')], args: { allow_forwarded_traffic: true } },
  ],
  minimal: { args: () => ({ use_remote_gateways: true }), touches: /useRemoteGateways/ },
  schemaExceptions: { 'routeServiceVips is unknown': 'Recorded replies have it, and an update sends back what it read.' },
  // One that lags behind is synchronised, which is a change.
  recorded: { task: (body, restated) => (/^Local/.test(body.properties.peeringSyncLevel) ? undefined : restated) },
});

await contract('azure_rm_virtualnetworkpeering_info', {
  given: [...given, peer('net', 'hub'), peer('net', 'far')],
  address,
  examples: [{ args: { name: 'to-hub' } }, { args: {} }],
});
