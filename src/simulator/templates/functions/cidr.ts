import ipaddr from 'ipaddr.js';
import type { JsonObject } from '../../../common/json.ts';
import { type Call, type Functions, takes } from './call.ts';

interface Block {
  /** 32 or 128. */
  bits: number;
  prefix: number;
  network: bigint;
  size: bigint;
  /** How many addresses at each end no host can have: IPv4's network and broadcast. */
  reserved: bigint;
  write(address: bigint): string;
}

function blockOf(call: Call): Block {
  const text = call.text(0);
  if (!ipaddr.IPv4.isValidCIDRFourPartDecimal(text) && !ipaddr.IPv6.isValidCIDR(text))
    call.fail('The network is not in CIDR notation.');
  const [address, prefix] = ipaddr.parseCIDR(text);
  const bytes = Buffer.from(address.toByteArray());
  const bits = bytes.length * 8;
  const size = 1n << BigInt(bits - prefix);
  return {
    bits,
    prefix,
    size,
    network: BigInt(`0x${bytes.toString('hex')}`) & -size,
    reserved: bits === 32 && size > 2n ? 1n : 0n,
    write: (value) => ipaddr.fromByteArray([...Buffer.from(value.toString(16).padStart(bits / 4, '0'), 'hex')]).toString(),
  };
}

function parseCidr(call: Call): JsonObject {
  const { bits, prefix, network, size, reserved, write } = blockOf(call);
  const last = network + size - 1n;
  return {
    network: write(network),
    netmask: write((1n << BigInt(bits)) - size),
    ...(bits === 32 ? { broadcast: write(last) } : {}),
    firstUsable: write(network + reserved),
    lastUsable: write(last - reserved),
    cidr: prefix,
  };
}

function cidrSubnet(call: Call): string {
  const { bits, prefix, network, size, write } = blockOf(call);
  const [newPrefix, index] = [call.integer(1), call.integer(2)];
  if (newPrefix < prefix || newPrefix > bits) call.fail(`The new prefix must be from ${prefix} to ${bits}.`);
  const offset = BigInt(index) << BigInt(bits - newPrefix);
  return index >= 0 && offset < size
    ? `${write(network + offset)}/${newPrefix}`
    : call.fail(`The network has no subnet ${index}.`);
}

function cidrHost(call: Call): string {
  const { network, size, reserved, write } = blockOf(call);
  const offset = BigInt(call.integer(1)) + 1n;
  return offset > 0n && offset < size - reserved
    ? write(network + offset)
    : call.fail(`The network has no host ${call.integer(1)}.`);
}

export const cidrFunctions: Functions = {
  parseCidr: takes(1, 1, parseCidr),
  cidrSubnet: takes(3, 3, cidrSubnet),
  cidrHost: takes(2, 2, cidrHost),
};
