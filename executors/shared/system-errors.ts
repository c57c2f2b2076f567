/** Undefined if the call fails with one of these codes. */
export function tolerating<Value>(codes: readonly string[], call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException | null)?.code ?? '')) return undefined;
    throw error;
  }
}
