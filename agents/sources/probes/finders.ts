/** Each kind of probe. One that cannot look throws, and is never taken to have found nothing. */

import { Setback } from '../../../executors/contract.ts';
import { endOf, howItFailed } from '../../../executors/shared/check.ts';
import { environmentFault } from '../../../executors/shared/environment-faults/index.ts';
import { tryBase } from '../../../executors/shared/set-up/base-trial.ts';
import { survey } from '../../../executors/shared/survey.ts';
import type { Data, ProbeConfig, Workspace } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';
import type { WorkspaceTools } from './base-checkout.ts';
import { checkOutBase } from './base-checkout.ts';

export interface ProbeFinding {
  /** The same for as long as it is the same piece of work. */
  key: string;
  text: string;
  /** Otherwise the text is routed like any request. */
  isCodeChange?: boolean;
  untrusted?: boolean;
}

type Finder = (workspace: Workspace, config: ProbeConfig, tools: WorkspaceTools) => Promise<ProbeFinding[]>;

/** For `git grep -E`: a comment that starts with TODO or FIXME. */
const TODO_LINE = '(//|#|/?\\*|--|;) *(TODO|FIXME)([^A-Za-z]|$)';
const TODO_COMMENT = /(?:\/\/|[#*;]|--) *((?:TODO|FIXME).*)/;

const codeChange = (key: string, text: string): ProbeFinding => ({ key, text, isCodeChange: true });

const findTodos: Finder = async (workspace, _, tools) => {
  const { base } = await survey(workspace, [], tools);
  const found = await tools.git.attempt(workspace.path, ['grep', '-Iz', '--no-line-number', '-E', TODO_LINE, base]);
  // It also exits 1 when nothing matches, but then says nothing.
  if (!found.ok && found.stderr) throw new Error(found.stderr);
  const lines = found.stdout.split('\n').filter(Boolean);
  return lines.map((line) => {
    const [commitAndPath = '', code = ''] = line.split('\0');
    const path = commitAndPath.slice(`${base}:`.length);
    const comment = oneLine(TODO_COMMENT.exec(code)?.[1] ?? code, 300);
    return codeChange(`${path} ${comment}`, `Resolve in ${path}: ${comment}`);
  });
};

const findFailingChecks: Finder = async (workspace, _, tools) => {
  const { checkout, checks } = await checkOutBase(workspace, tools);
  if (!checks.length) throw new Error('The workspace has no checks.');
  const trial = await tryBase(checkout, checks);
  const fault = environmentFault(trial, checkout);
  if (fault) throw new Setback(fault);
  const failing = trial.ran.filter(({ failures }) => failures);
  return failing.map(({ command, finished }) =>
    codeChange(command, `Fix the failing check: ${command}\n\n${endOf(finished.output, 1000)}`),
  );
};

/** npm exits 1 both for findings and for failures, so its report decides. */
async function npmReport(command: string, workspace: Workspace, tools: WorkspaceTools): Promise<Record<string, Data>> {
  const { checkout } = await checkOutBase(workspace, tools);
  const finished = await checkout.shell(`test -f package.json && npm ${command} --json`, {
    packageHosts: true,
    services: {},
  });
  const report = finished.stdout.startsWith('{') ? JSON.parse(finished.stdout) : undefined;
  if (!report || report.error || report.message)
    throw new Error(`npm ${command} gave no report. ${howItFailed(finished)}`);
  return report;
}

const findOutdatedPackages: Finder = async (workspace, _, tools) => {
  const packages = Object.entries(await npmReport('outdated', workspace, tools));
  const behind = packages.filter(([, { wanted, latest }]) => latest && wanted !== latest);
  return behind.map(([name, { wanted, latest }]) =>
    codeChange(`${name}@${latest}`, `Upgrade ${name} from ${wanted} to ${latest}`),
  );
};

const findVulnerablePackages: Finder = async (workspace, _, tools) => {
  const { vulnerabilities = {} } = await npmReport('audit', workspace, tools);
  return Object.entries(vulnerabilities as Record<string, Data>).map(([name, { severity, range }]) =>
    codeChange(
      `${name} ${range}`,
      `Upgrade ${name} out of ${range}, which has a vulnerability of ${severity} severity`,
    ),
  );
};

const findLabelledIssues: Finder = async ({ path }, { label }, { forge }) => {
  const query = `repos/{owner}/{repo}/issues?state=open&per_page=100&labels=${encodeURIComponent(label)}`;
  // GitHub lists pull requests among the issues.
  const issues = (await forge.api<Data[]>(path, query)).filter(({ pull_request }) => !pull_request);
  return issues.map(({ number, title }) => ({
    ...codeChange(`#${number}`, `Fix #${number}: ${oneLine(String(title), 200)}`),
    untrusted: true,
  }));
};

const findFailingRuns: Finder = async (workspace, _, tools) => {
  const { target } = await survey(workspace, [], tools);
  const query = `repos/{owner}/{repo}/actions/runs?status=completed&per_page=50&branch=${encodeURIComponent(target ?? '')}`;
  const { workflow_runs: newestFirst } = await tools.forge.api<{ workflow_runs: Data[] }>(workspace.path, query);
  const latestOfEach = newestFirst.filter((run) => newestFirst.find(({ name }) => name === run.name) === run);
  const failing = latestOfEach.filter(({ conclusion }) => conclusion === 'failure');
  return failing.map(({ name, html_url }) => ({
    ...codeChange(String(name), `Fix the failing CI workflow "${name}" on ${target}: ${html_url}`),
    untrusted: true,
  }));
};

const findByCommand: Finder = async (workspace, { command = '' }, { sandbox }) => {
  const finished = await sandbox.run({ command: ['sh', '-c', command], cwd: workspace.path, workspace });
  if (finished.exitCode) throw new Error(howItFailed(finished));
  // A command that can reach other hosts may be printing what they say.
  const untrusted = workspace.settings.allow_hosts.length > 0;
  const lines = finished.stdout.split('\n').filter((line) => line.trim());
  return lines.map((line) => ({ key: line.trim(), text: oneLine(line, 2000), untrusted }));
};

export const FINDERS: Record<ProbeConfig['kind'], Finder> = {
  todo: findTodos,
  checks: findFailingChecks,
  outdated: findOutdatedPackages,
  audit: findVulnerablePackages,
  issues: findLabelledIssues,
  ci: findFailingRuns,
  command: findByCommand,
};
