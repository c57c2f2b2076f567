/** The owner's module proxies and flags for Go. */

import { join } from 'node:path';
import { type Findings, pick } from './findings.ts';
import { REGISTRY_VARIABLES } from './variables.ts';

/** The file that `go env -w` writes. */
function parseGoSettings(text: string): Record<string, string> {
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*?)\r?$/gm)].map(([, name, value]) => [name, value]));
}

export function readGoSettings(findings: Findings): void {
  const { env, userHome } = findings;
  const usualFolder = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
  const file = env.GOENV ?? join(env.XDG_CONFIG_HOME ?? join(userHome, usualFolder), 'go/env');
  Object.assign(findings.variables, findings.adopt(pick(findings.parse(file, parseGoSettings), REGISTRY_VARIABLES.go)));
  findings.adoptVariables(REGISTRY_VARIABLES.go);
}
