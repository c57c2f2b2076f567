import { openRuntime } from '../../agents/api/home.ts';
import { requireWorkspace } from '../../agents/runtime/requirements.ts';
import { checkOutBase, WORKSPACE_NEEDS } from '../../agents/sources/probes/base-checkout.ts';
import { runTrial } from '../../executors/shared/trial.ts';
import { git, Home, MINUTE, writeFiles } from './home.js';
import { commitAll } from './projects.js';

/**
 * Commits the files, and runs the workspace's `setup` in a sandboxed checkout of them. Then it calls `body` with the
 * checkout, and a function that runs one check and returns its result.
 */
export async function inCheckout(files, settings, body) {
  const app = { path: '../work', setup: [], checks: ['true'], ...settings };
  const home = new Home({ loops: { workspaces: { app } } });
  writeFiles(home.workspace, files);
  git(home.workspace, 'init', '-q');
  commitAll(home.workspace);
  const runtime = await openRuntime(home.dir);
  const workspace = requireWorkspace(runtime.settings, 'app');
  const subject = { loop: 'check', attempt: 0, input: {}, workspace, untrusted: false };
  const call = { executor: { needs: WORKSPACE_NEEDS }, subject, limit: { ms: 10 * MINUTE, stage: 'The check' } };
  const outcome = await runtime.callExecutor(call, async (tools) => {
    const { checkout } = await checkOutBase(workspace, tools);
    const { passed, ran } = await runTrial(checkout, []);
    if (!passed) throw new Error(ran.at(-1).finished.output);
    const check = async (command) => (await runTrial(checkout, [command])).ran.at(-1);
    // `callExecutor` would turn a failed assertion into a result.
    return body(check, checkout).then(
      () => ({ kind: 'done' }),
      (error) => ({ kind: 'thrown', error }),
    );
  });
  if (outcome.kind !== 'done') throw outcome.error ?? new Error(outcome.message);
}

/** Makes the output of two runs comparable. */
export const withoutTimes = (output, checkout) =>
  output.replaceAll(`${checkout.folder}/`, '').replace(/\d+\.\d+/g, 'N');
