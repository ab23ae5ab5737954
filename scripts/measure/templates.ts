import { deployCorpus } from '../reference/templates.ts';

const results = await deployCorpus();
const own = results.filter(({ needs }) => needs === undefined);
const deployed = own.filter(({ cause }) => cause === undefined);
for (const { name, needs } of results) if (needs) console.log(`left out  ${name}: ${needs}`);
for (const { name, cause } of own) if (cause) console.log(`failed    ${name}: ${cause}`);
for (const { name, noise } of deployed) if (noise.length > 0) console.log(`what-if   ${name}: ${noise.join('; ')}`);
const percent = ((100 * deployed.length) / own.length).toFixed(1);
console.log(`${deployed.length} of ${own.length} self-contained templates deploy (${percent}%).`);
console.log(`${deployed.filter(({ noise }) => noise.length === 0).length} of those then show no change in what-if.`);
