import { Socket } from 'node:net';
import { createSecureContext, TLSSocket } from 'node:tls';

/** A PFX archive in base64, and its password. */
export type Archive = { data?: string; password?: string };

/**
 * The certificate in an archive, in DER. Undefined if OpenSSL cannot open it, as with the old RC2 cipher.
 * Node shows it only through a TLS socket, which is never connected.
 */
export function certificateIn({ data = '', password }: Archive): Buffer | undefined {
  try {
    const secureContext = createSecureContext({ pfx: Buffer.from(data, 'base64'), passphrase: password });
    const socket = new TLSSocket(new Socket(), { secureContext });
    const der = socket.getX509Certificate()?.raw;
    socket.destroy();
    return der;
  } catch {
    return undefined;
  }
}
