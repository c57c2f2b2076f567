import { decodeText } from '../../schemas/text.ts';
import { usageError } from '../errors.ts';

export type Env = Record<string, string | undefined>;

const SKIPPED = /[^\S\n]*(?:#.*)?(?:\n|$)/y;
const ASSIGNMENT =
  /[^\S\n]*(?:export[ \t]+)?([A-Za-z_][\w.]*)[ \t]*=(?:[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|[“‘](.*)[”’])[ \t]*(?:#.*)?|(?![ \t]*["'])(.*))(?:\n|$)/y;

/** `NAME=value` lines as a shell would take them, without expansion. An error never shows a line: it may hold a secret. */
export function parseEnv(bytes: Uint8Array, file: string): Env {
  const text = decodeText(bytes);
  const env: Env = {};
  for (let position = 0; position < text.length; ) {
    SKIPPED.lastIndex = ASSIGNMENT.lastIndex = position;
    const match = SKIPPED.exec(text) ?? ASSIGNMENT.exec(text);
    if (!match) {
      const message = `${file}:${text.slice(0, position).split('\n').length}: this is not NAME=value, or a quote is not closed.`;
      throw usageError('bad_config', message, 'Write it as NAME=value or NAME="value", or start the line with #.');
    }
    const [whole, name, doubled, single, curly, bare] = match;
    const unescaped = doubled?.replace(/\\([n"\\$])/g, (_, letter: string) => (letter === 'n' ? '\n' : letter));
    if (name) env[name] = unescaped ?? single ?? curly ?? bare?.replace(/\s#.*/, '').trim();
    position += whole.length;
  }
  return env;
}
