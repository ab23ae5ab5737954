import type { JsonObject } from '../../../../common/json.ts';
import { sameText } from '../../../../common/text.ts';
import { refuse } from '../../../arm/errors.ts';
import { ok, type SimReply } from '../../../arm/messages.ts';
import type { Provider, RouteCall } from '../../../arm/rules.ts';
import table from '../../../generated/compute-images.json' with { type: 'json' };

export interface MarketplaceImage {
  publisher: string;
  offer: string;
  sku: string;
  /** Oldest first. */
  versions: string[];
  osType: string;
  sizeGB: number;
  generation: string;
  features: Record<string, string>;
  plan?: JsonObject;
}

const IMAGES: Record<string, MarketplaceImage> = table.rows;
const LEVELS = ['publisher', 'offer', 'sku'] as const;

/** The catalogue holds only common images. Any other is described from what its names suggest. */
export function marketplaceImage(publisher: string, offer: string, sku: string): MarketplaceImage {
  const urn = `${publisher}:${offer}:${sku}`.toLowerCase();
  const windows = /windows|visualstudio|[-:]ws\d|:win\d/.test(urn);
  return (
    IMAGES[urn] ?? {
      publisher,
      offer,
      sku,
      versions: ['1.0.0'],
      osType: windows ? 'Windows' : 'Linux',
      sizeGB: windows && !urn.includes('smalldisk') ? 127 : publisher.toLowerCase() === 'redhat' ? 64 : 30,
      generation: /gen2|-g2|azure-edition|cvm|arm64|win11|ubuntu-2\d_\d\d.*:(?!.*gen1)/.test(urn) ? 'V2' : 'V1',
      features: {},
    }
  );
}

function notFound(what: string): never {
  return refuse(404, 'NotFound', `Artifact: ${what} was not found in the simulator's catalogue of common images.`);
}

/** Any SKU has versions, since a machine may be made from any image. */
function matching({ params }: RouteCall): MarketplaceImage[] {
  if (params.sku) return [marketplaceImage(params.publisher ?? '', params.offer ?? '', params.sku)];
  const found = Object.values(IMAGES).filter((image) =>
    LEVELS.every((level) => params[level] === undefined || sameText(params[level], image[level])),
  );
  return found.length > 0 ? found : notFound(LEVELS.flatMap((level) => params[level] ?? []).join(':'));
}

/** These ids have capitals that no other id has. */
function entry({ params }: RouteCall, names: string[]): JsonObject {
  const steps = ['Publishers', 'ArtifactTypes/VMImage/Offers', 'Skus', 'Versions'];
  const place = `/Subscriptions/${params.subscription}/Providers/Microsoft.Compute/Locations/${params.location}`;
  const id = [place, ...names.map((name, level) => `${steps[level]}/${name}`)].join('/');
  return { location: params.location, name: names.at(-1), id };
}

function listLevel(depth: number): (call: RouteCall) => SimReply {
  return (call) => {
    const entries = matching(call).map((image) => entry(call, LEVELS.map((level) => image[level]).slice(0, depth)));
    return ok([...new Map(entries.map((each) => [String(each.name).toLowerCase(), each])).values()]);
  };
}

function listVersions(call: RouteCall): SimReply {
  const { query } = call.request;
  const entries = matching(call).flatMap(({ publisher, offer, sku, versions }) =>
    versions.map((version) => entry(call, [publisher, offer, sku, version])),
  );
  if (/\bdesc$/i.test(query.get('$orderby') ?? '')) entries.reverse();
  return ok(entries.slice(0, Number(query.get('$top')) || undefined));
}

function readVersion(call: RouteCall): SimReply {
  const { version = '' } = call.params;
  const image = matching(call).find(({ versions }) => versions.includes(version)) ?? notFound(`VMImage ${version}`);
  const properties = {
    hyperVGeneration: image.generation,
    architecture: 'x64',
    disallowed: { vmDiskType: 'None' },
    automaticOSUpgradeProperties: { automaticOSUpgradeSupported: false },
    imageDeprecationStatus: { imageState: 'Active' },
    features: Object.entries(image.features).map(([name, value]) => ({ name, value })),
    plan: image.plan,
    osDiskImage: { operatingSystem: image.osType, sizeInGb: image.sizeGB },
    dataDiskImages: [],
  };
  return ok({ properties, ...entry(call, [image.publisher, image.offer, image.sku, version]) });
}

const PUBLISHERS = 'GET /subscriptions/:subscription/providers/Microsoft.Compute/locations/:location/publishers';
const OFFERS = `${PUBLISHERS}/:publisher/artifacttypes/vmimage/offers`;

export const imageRoutes: Provider['routes'] = {
  [PUBLISHERS]: listLevel(1),
  [OFFERS]: listLevel(2),
  [`${OFFERS}/:offer/skus`]: listLevel(3),
  [`${OFFERS}/:offer/skus/:sku/versions`]: listVersions,
  [`${OFFERS}/:offer/skus/:sku/versions/:version`]: readVersion,
};
