/** Completes a task's brief with what only the run itself knows: the date, its time, its reach and its report. */

import { join } from 'node:path';
import type { AgentTask } from '../../../executors/capabilities/coding-agents.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { localTime, roughly } from '../../base/time.ts';
import type { CallContext } from '../context.ts';
import { createPrompts } from '../prompts.ts';
import type { Assignment } from './report.ts';

function describeReach({ config }: CallContext, agent: AgentConfig, task: AgentTask): string {
  const { mode, allow_hosts } = config.policies.sandbox;
  if (mode === 'off') return 'There is no sandbox, so take care to change nothing outside the current folder.';
  const files = task.write
    ? 'You can change the current checkout, `$HOME` and `$TMPDIR`, and nothing else.'
    : 'You can read the current folder, and write only in `$HOME` and `$TMPDIR`.';
  // The built-in agent's commands run apart from it, and so do not get its own hosts.
  const ownHosts = agent.kind === 'builtin' ? [] : agent.allow_hosts;
  const hosts = new Set([...allow_hosts, ...(task.workspace?.settings.allow_hosts ?? []), ...ownHosts]);
  const reachable = [...hosts];
  if (task.environment?.packageHosts) reachable.unshift('the package registries (so you can add a dependency)');
  if (!reachable.length) return `${files} Your commands have no network, so they cannot install packages.`;
  return `${files} On the network, your commands can reach only ${reachable.join(', ')}.`;
}

export function assign(context: CallContext, agent: AgentConfig, task: AgentTask): Assignment {
  const { home, clock, deadline, scratch } = context;
  const reportFile = join(scratch.folder(), 'report.json');
  if (!task.role) return { ...task, reportFile };
  const prompts = createPrompts(home);
  const circumstances = prompts.render('run', {
    now: localTime(clock.now()),
    time: roughly(Math.max(0, deadline - clock.monotonic())),
    reach: describeReach(context, agent, task),
    report: reportFile,
  });
  const sections = [task.brief, circumstances];
  if (task.role === 'author') sections.push(prompts.render('report', {}));
  return { ...task, brief: sections.join('\n\n'), reportFile };
}
