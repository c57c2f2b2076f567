/** Completes a task's brief with what only the run itself knows: the project's instructions, its time, reach and report. */

import { existsSync, rmSync } from 'node:fs';
import type { AgentTask } from '../../../executors/capabilities/coding-agents.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { localTime, roughly } from '../../base/time.ts';
import { GUIDANCE, mergeSections, sectionsOf } from '../../policy/brief-sections.ts';
import { ownersZone } from '../../policy/zones.ts';
import type { CallContext } from '../context.ts';
import { withDate } from '../dating.ts';
import { createGit } from '../git.ts';
import { createPrompts } from '../prompts.ts';
import type { Adapter } from './adapter.ts';
import { commitSource, folderSource } from './instruction-sources.ts';
import { describeInstructions, gatherInstructions } from './instructions.ts';
import { adapterOf, ownersPath } from './profile.ts';
import { type Assignment, reportFileIn } from './report.ts';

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

function describeServices({ environment }: AgentTask): string {
  const names = Object.keys(environment?.services ?? {});
  return names.length ? ` The project's services are started for your commands: ${names.join(', ')}.` : '';
}

function findOwnersInstructions({ env }: CallContext, adapter: Adapter | undefined): string | undefined {
  const paths = adapter?.ownInstructions?.map((file) => ownersPath(adapter, file, env));
  return paths?.find((path) => existsSync(path));
}

/** Empty if there are none. The owner is told of each that is cut or left out. */
async function instructionsFor(context: CallContext, adapter: Adapter | undefined, task: AgentTask): Promise<string> {
  const { workspace, instructionsCommit } = task;
  if (!workspace) return '';
  const source = instructionsCommit
    ? await commitSource(createGit(context.env), workspace.path, instructionsCommit)
    : folderSource(task, context.home);
  const ownersFile = findOwnersInstructions(context, adapter);
  const instructions = await gatherInstructions(source, { ...adapter, ownersFile });
  const { omissions } = instructions;
  if (omissions.length) await context.remark(`Of the instructions for agents: ${omissions.join(' ')}`);
  return describeInstructions(instructions);
}

/** `ofProject` is the project's instructions, and `guidance` what is said of the run itself. */
function completeBrief(
  context: CallContext,
  given: string,
  ofProject = '',
  guidance: string[] = [],
): Pick<Assignment, 'brief' | 'sections'> {
  const brief = withDate(context, [given, ofProject, ...guidance].filter(Boolean).join('\n\n'));
  const sections = mergeSections([
    ...sectionsOf(given, context.subject.text),
    { name: 'project instructions', characters: ofProject.length },
    { name: GUIDANCE, characters: brief.length - given.length - ofProject.length },
  ]);
  return { brief, sections };
}

export async function assign(context: CallContext, agent: AgentConfig, task: AgentTask): Promise<Assignment> {
  const { home, clock, deadline, scratch } = context;
  const reportFile = reportFileIn(task.reportFolder ?? scratch.folder());
  // An agent that takes over must not be credited with the report of the one before.
  rmSync(reportFile, { force: true, recursive: true });
  if (!task.role) return { ...task, ...completeBrief(context, task.brief), reportFile };
  const adapter = adapterOf(agent);
  const prompts = createPrompts(home);
  const instructions = await instructionsFor(context, adapter, task);
  const ofProject = instructions && prompts.render('instructions', { instructions });
  const circumstances = {
    // A home's copy of run.md may use this.
    now: localTime(clock.now(), ownersZone(context.config.policies)),
    time: roughly(Math.max(0, deadline - clock.monotonic())),
    reach: describeReach(context, agent, task) + describeServices(task),
    report: reportFile,
  };
  const guidance = [prompts.render('run', circumstances)];
  if (!adapter?.lacksShell) {
    guidance.push(prompts.render('report-file', { report: reportFile }));
    if (task.role === 'author') guidance.push(prompts.render('report', {}));
  }
  return { ...task, ...completeBrief(context, task.brief, ofProject, guidance), reportFile };
}
