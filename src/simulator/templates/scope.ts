import type { Json, JsonObject } from '../../common/json.ts';
import type { Budget } from './limits.ts';
import type { Secrets } from './secrets.ts';

/** What a template learns from the deployment that runs it. */
export interface Host {
  /** The id of the group, subscription or management group deployed to. Empty for the tenant. */
  target: string;
  /** What `deployment()` returns. */
  deployment: JsonObject;
  budget: Budget;
  secrets: Secrets;
  now(): Date;
  newGuid(): string;
  /** A resource group or management group, if it exists. */
  describe(id: string): JsonObject | undefined;
  /** What a GET of a catalogue returns, such as a provider's types. */
  catalogue(path: string): Json;
}

/** The functions that read deployed resources. They throw `Unresolved` until there are any. */
export interface Runtime {
  reference(resource: string, apiVersion: string | undefined, full: boolean): Json;
  references(collection: string, full: boolean): Json;
  list(action: string, resource: string, apiVersion: string, body: Json | undefined): Json;
}

/** What a template declares by name. */
export interface Names {
  parameter(name: string): Json;
  variable(name: string): Json;
  callFunction(name: string, args: Json[]): Json;
}

export interface Loop {
  name: string;
  index: number;
  /** `copyIndex()` with no name means the loop of a resource or an output, never that of a property. */
  implied: boolean;
}

/** All that an expression can see. */
export interface Scope {
  host: Host;
  names: Names;
  /** The innermost first. */
  loops: readonly Loop[];
  lambdaVariables: ReadonlyMap<string, Json>;
  /** Absent where a value is needed before anything is deployed, as in a name or a variable. */
  runtime?: Runtime;
  /** `utcNow` and `newGuid` work in a parameter's default only. */
  inDefault?: boolean;
  /** Runs each expression. Where it gives undefined, the expression's text stands in for its value. */
  tolerate?: (work: () => Json) => Json | undefined;
}
