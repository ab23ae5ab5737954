/** A fault in a template or in the values given to it. */
export class TemplateError extends Error {
  /** Where in the template, such as `parameters.size.allowedValues`. */
  path: string | undefined;

  constructor(message: string, path?: string) {
    super(message);
    this.path = path;
  }
}

/** No evaluation may carry on past this one, however tolerant it is of other faults. */
export class LimitError extends TemplateError {}

/** Signals a value that is only known once the deployment is under way. */
export class Unresolved extends Error {}

export function invalid(message: string, path?: string): never {
  throw new TemplateError(message, path);
}

/** Names the part of the template in any fault that does not name one yet. */
export function within<T>(path: string, what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof TemplateError && error.path === undefined) {
      error.path = path;
      error.message = `The template ${what} is not valid: ${error.message}`;
    }
    throw error;
  }
}

/** The result, or undefined if it is not known yet. */
export function ifKnown<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unresolved) return undefined;
    throw error;
  }
}

/** The result, or undefined if it is not known yet or is at fault. */
export function ifSound<T>(work: () => T): T | undefined {
  try {
    return ifKnown(work);
  } catch (error) {
    if (error instanceof TemplateError && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}
