/** A user's text as an OData string, which it cannot break out of. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
