import { contract } from '../suite/contract.ts';
import { UBUNTU } from './machines.ts';

const address = { location: 'eastus' };
const recorded = 'It reads a catalogue, whose entries are no resources.';
const { publisher, offer } = UBUNTU;

await contract('azure_rm_virtualmachineimage_info', {
  address,
  examples: [{ args: {} }, { args: { publisher } }, { args: UBUNTU }],
  recorded,
});
await contract('azure_rm_imagesku_info', { address, examples: [{ args: { publisher, offer } }], recorded });
await contract('azure_rm_virtualmachinesize_info', { address, examples: [{ args: { name: 'Standard_D2s_v3' } }], recorded });
await contract('azure_rm_vmsku_info', {
  address,
  examples: [
    { args: { resource_type: 'disks' } },
    { args: { size: 'D2s_v3' } },
    { args: { location: 'westcentralus', zone: true } },
  ],
  recorded,
});
