/** Empty if the text is not valid JSON. */
export function parsePackageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/** Whether the text is not valid JSON, and may have a test script. */
export const isBrokenWithTests = (text: string): boolean =>
  text.includes('"test"') && !Object.keys(parsePackageJson(text)).length;
