/** Reads a project's scripts well enough to recognise their commands. Nothing here is run. */

/** The commands of each line, without comments. A line that ends in a backslash is joined to the next. */
export function commandsByLine(script: string): string[][] {
  const lines = script
    .replace(/(^|\s)#.*/g, '')
    .replace(/\\\r?\n/g, ' ')
    .split('\n');
  return lines.map((line) => line.split(/&&|\|\||;/).map((command) => command.trim()));
}

export const wordsOf = (command: string): string[] => command.split(/[\s="'(),]+/).filter(Boolean);
