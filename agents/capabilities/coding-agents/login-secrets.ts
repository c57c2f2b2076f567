/** Makes the tokens of a lent login known as secrets, so that they are struck from all that the agent prints. */

import { join } from 'node:path';
import type { HomeSecrets } from '../../base/secrets.ts';
import { mapStrings } from '../../base/values.ts';
import { parseLogin, readLoginFile } from './login-sync.ts';
import type { AgentProfile } from './profile.ts';

const SECRET_FIELD = /(token|key|secret|password)$|^(access|refresh)$/i;
/** The start of a line of TOML, INI, YAML or a shell's variables. */
const SETTING = /^\s*(?:export |- )?["']?([\w.-]{1,60})["']?(?: *= *[^\s={]|: +[^\s{])/;
/** The agent can write to its copy, so there is a limit to what is learned from it. */
const MOST_TOKENS = 200;

/** The long words with a digit in them, unless the line sets a field that is not for a secret. */
function tokensInLine(line: string): string[] {
  const field = SETTING.exec(line)?.[1];
  if (field && !SECRET_FIELD.test(field)) return [];
  return (line.match(/[\w+.-]{20,8000}/g) ?? []).filter((word) => /\d/.test(word));
}

function tokensIn(bytes: Buffer): string[] {
  const login = parseLogin(bytes);
  if (!login) return bytes.toString().split('\n').flatMap(tokensInLine);
  const tokens: string[] = [];
  mapStrings(login, (text, keys) => SECRET_FIELD.test(keys.at(-1) ?? '') && tokens.push(text));
  return tokens;
}

/** Each call of the result learns the tokens that the copy in `home` holds by then, which may have been renewed. */
export function watchTokens({ login }: AgentProfile, home: string, secrets: Pick<HomeSecrets, 'learn'>): () => void {
  const seen = new Set<string>();
  let lastRead: Buffer | undefined;
  return () => {
    const bytes = login && readLoginFile(join(home, login.file));
    if (!bytes || lastRead?.equals(bytes)) return;
    lastRead = bytes;
    for (const token of tokensIn(bytes)) {
      if (seen.size >= MOST_TOKENS) return;
      seen.add(token);
      secrets.learn('LOGIN', token);
    }
  };
}
