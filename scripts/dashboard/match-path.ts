/** Matches a path to a pattern. The server's routes and the page's addresses both use it. */

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A stray `%` is taken as it was typed.
    return segment;
  }
}

/** For `/loop/:id` and `/loop/abc` it gives `{ id: 'abc' }`. Undefined if the path does not match. */
export function matchPath(pattern: string, path: string): Record<string, string> | undefined {
  const wanted = pattern.split('/').filter(Boolean);
  const given = path.split('/').filter(Boolean);
  if (wanted.length !== given.length) return undefined;
  const params: Record<string, string> = {};
  for (const [index, name] of wanted.entries()) {
    const segment = decodeSegment(given[index] ?? '');
    if (name.startsWith(':')) params[name.slice(1)] = segment;
    else if (name !== segment) return undefined;
  }
  return params;
}
