// biome-ignore lint/suspicious/noControlCharactersInRegex: the codes start with the escape character.
const ESCAPE_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;

/** Removes colours and cursor movements. Node's `stripVTControlCharacters` takes quadratic time on some malformed codes. */
export const withoutEscapeCodes = (output: string): string => output.replace(ESCAPE_CODE, '');
