import ipaddr from 'ipaddr.js';
import { asArray, getAt, type JsonObject, textAt } from '../../../common/json.ts';
import { stableBytes } from '../../arm/chance.ts';
import { refuse } from '../../arm/errors.ts';

export function checkPrefix(prefix: string, owner: string): void {
  if (ipaddr.isValidCIDR(prefix)) return;
  refuse(400, 'InvalidAddressPrefixFormat', `Address prefix ${prefix} of resource ${owner} is not formatted correctly.`);
}

export function prefixSize(prefix: string): number {
  return 2 ** (32 - ipaddr.IPv4.parseCIDR(prefix)[1]);
}

/** The address at an offset in an IPv4 range. A negative offset counts from its end. */
export function addressAt(prefix: string, offset: number): string {
  const bytes = Buffer.from(ipaddr.IPv4.networkAddressFromCIDR(prefix).toByteArray());
  bytes.writeUInt32BE(bytes.readUInt32BE() + (offset < 0 ? prefixSize(prefix) + offset : offset));
  return bytes.join('.');
}

export function ipv4PrefixOf(subnet: JsonObject | undefined): string | undefined {
  const prefixes = [textAt(subnet, 'properties.addressPrefix'), ...asArray(getAt(subnet, 'properties.addressPrefixes'))];
  return prefixes.map(String).find((prefix) => ipaddr.IPv4.isValidCIDR(prefix));
}

/** A public address that Azure owns and no resource stands for. It is from a range kept for documentation. */
export function managedPublicAddress(id: string, index: number): string {
  return `198.51.100.${((stableBytes(id).readUInt8() + index) % 254) + 1}`;
}
