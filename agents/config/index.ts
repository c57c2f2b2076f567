import { join } from 'node:path';

import { shortHash } from '../base/hashing.ts';
import { readUserFile, UserDocument } from './document.ts';
import { type ConfigFiles, faultsIn } from './references.ts';

export interface Config extends ConfigFiles {
  /** Changes when any of the files does. */
  digest: string;
}

function open(home: string, name: keyof ConfigFiles): UserDocument {
  const file = join(home, `config/${name}.yaml`);
  const bytes = readUserFile(file);
  return new UserDocument(file, bytes === undefined ? Buffer.alloc(0) : bytes, 'bad_config');
}

export function loadConfig(home: string, executors: string[], previous?: Config): Config {
  const files = { policies: open(home, 'policies'), loops: open(home, 'loops'), agents: open(home, 'agents') };
  const digest = shortHash(
    Object.values(files)
      .map(({ text }) => text)
      .join('\0'),
  );
  if (digest === previous?.digest) return previous;
  const settings: ConfigFiles = {
    policies: files.policies.as('policies-config'),
    loops: files.loops.as('loops-config'),
    agents: files.agents.as('agents-config'),
  };
  for (const [file, fault] of faultsIn(settings, executors)) throw files[file].error(fault);
  return { ...settings, digest };
}
