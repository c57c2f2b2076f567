/** Empty if the text is not valid JSON. */
export function parsePackageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/** Whether the text is not valid JSON, and has what looks like a test script. */
export const isBrokenWithTests = (text: string): boolean =>
  /"test"\s*:/.test(text) && !Object.keys(parsePackageJson(text)).length;
