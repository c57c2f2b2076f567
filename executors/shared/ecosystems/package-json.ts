/** Empty if the text is not valid JSON. */
export function parsePackageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/** False for an empty text, which is what a file that does not exist is read as. */
export function isBrokenJson(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch {
    return text.trim() !== '';
  }
}
