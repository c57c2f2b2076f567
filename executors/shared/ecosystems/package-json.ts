/** Empty if the text is not valid JSON. */
export function parsePackageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/** Whether the text has a test script, but is not valid JSON. */
export const isBrokenWithTests = (text: string): boolean =>
  text.includes('"test"') && !Object.keys(parsePackageJson(text)).length;
