/** The `code` of an error from Node, such as `ENOENT`. Empty if it has none. */
export function errorCodeOf(error: unknown): string {
  // `instanceof Error` would be false for an error from a `vm` context.
  if (typeof error !== 'object' || error === null || !('code' in error)) return '';
  return String(error.code);
}

/** Returns undefined if the call fails with one of these codes. Any other error is thrown on. */
export function tolerating<Value>(codes: readonly string[], call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    if (codes.includes(errorCodeOf(error))) return undefined;
    throw error;
  }
}
