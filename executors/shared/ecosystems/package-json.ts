/** Empty if the text is not valid JSON. */
export function parsePackageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
