/** Loads the executors in the home's own executors/ folder. */

import { join } from 'node:path';
import type { Executor } from '../../executors/contract.ts';
import { compileUserSchema } from '../../executors/shared/user-schema.ts';
import type { Data } from '../../schemas/index.ts';
import { namesIn } from '../base/disk.ts';
import type { LoopError } from '../base/errors.ts';
import { asLoopError, messageOf } from '../base/errors.ts';
import type { Env } from '../base/programs.ts';
import { readUserFile, UserDocument } from '../config/document.ts';
import { commandExecutor } from './command-executor.ts';

/** Undefined if the folder has no manifest. */
function loadHomeExecutor(
  name: string,
  folder: string,
  env: () => Env,
  takenNames: readonly string[],
): Executor | undefined {
  const file = join(folder, 'executor.yaml');
  const bytes = readUserFile(file);
  if (bytes === undefined) return undefined;
  const document = new UserDocument(file, bytes, 'bad_config');
  if (takenNames.includes(name)) {
    const message = `"${name}" is the name of a built-in executor.`;
    throw document.error({ path: [], message, hint: 'Rename its folder.' });
  }
  const manifest = document.as('manifest');
  const checkedSchema = (key: 'input' | 'output'): Data => {
    try {
      compileUserSchema(manifest[key]);
      return manifest[key];
    } catch (error) {
      throw document.error({ path: [key], message: `${messageOf(error)}.`, hint: 'Write a JSON Schema.' });
    }
  };
  return {
    ...commandExecutor({ name, folder, manifest, env }),
    // Compiling a schema is slow, so it waits until the executor is used.
    get input() {
      return checkedSchema('input');
    },
    get output() {
      return checkedSchema('output');
    },
  };
}

/** An executor that cannot be loaded is listed under `broken`, and does not keep the others from loading. */
export function loadHomeExecutors(
  home: string,
  env: () => Env,
  takenNames: readonly string[],
): { executors: Executor[]; broken: Map<string, LoopError> } {
  const executors: Executor[] = [];
  const broken = new Map<string, LoopError>();
  for (const name of namesIn(join(home, 'executors'))) {
    try {
      const executor = loadHomeExecutor(name, join(home, 'executors', name), env, takenNames);
      if (executor) executors.push(executor);
    } catch (error) {
      broken.set(name, asLoopError(error));
    }
  }
  return { executors, broken };
}
