import { join } from 'node:path';
import type { LoopsConfig, PoliciesConfig } from '../../schemas/index.ts';
import { shortHash } from '../base/hashing.ts';
import { readUserFile, UserDocument } from './document.ts';
import type { ConfigFiles, ExecutorNames } from './references.ts';
import { faultsInConfig } from './references.ts';

export interface Config extends ConfigFiles {
  /** Changes when any of the files does. */
  digest: string;
}

/** A file that is missing reads as an empty one, which gives every default. */
function openConfigFile(home: string, name: keyof ConfigFiles): UserDocument {
  const file = join(home, `config/${name}.yaml`);
  const bytes = readUserFile(file);
  return new UserDocument(file, bytes === undefined ? Buffer.alloc(0) : bytes, 'bad_config');
}

/** Gives `timezone` to the quiet hours, the report and each cron schedule, where they have none of their own. In place. */
function applyDefaultZone({ timezone, notify }: PoliciesConfig, { schedules }: LoopsConfig): void {
  if (!timezone) return;
  notify.timezone ||= timezone;
  for (const schedule of Object.values(schedules)) {
    if (schedule.cron) schedule.timezone ||= timezone;
  }
}

/** Throws the first fault, with its file and line. Returns `previous` itself if no file has changed since. */
export function loadConfig(home: string, executors: ExecutorNames, previous?: Config): Config {
  const documents = {
    policies: openConfigFile(home, 'policies'),
    loops: openConfigFile(home, 'loops'),
    agents: openConfigFile(home, 'agents'),
  };
  const texts = Object.values(documents).map(({ text }) => text);
  const digest = shortHash(texts.join('\0'));
  if (digest === previous?.digest) return previous;
  const files: ConfigFiles = {
    policies: documents.policies.as('policies-config'),
    loops: documents.loops.as('loops-config'),
    agents: documents.agents.as('agents-config'),
  };
  const [found] = faultsInConfig(files, executors);
  if (found) throw documents[found.file].error(found.fault);
  applyDefaultZone(files.policies, files.loops);
  return { ...files, digest };
}
