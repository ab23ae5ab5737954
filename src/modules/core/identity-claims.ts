import { parseBody } from '../../azure/http/client.ts';
import { asObject } from '../../common/json.ts';
import type { JsonObject, Reader } from '../../kit/index.ts';

/** What Resource Manager's token says of the signed-in identity, such as its tenant (`tid`) and application (`appid`). */
export async function identityClaims(azure: Reader): Promise<JsonObject> {
  const [, payload = ''] = (await azure.token('arm')).token.split('.');
  return asObject(parseBody(Buffer.from(payload, 'base64url').toString()));
}
