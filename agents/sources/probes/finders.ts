/** Each kind of probe. One that cannot look throws, and is never taken to have found nothing. */
import type { Finished } from '../../../executors/capabilities/sandbox.ts';
import type { CodeTools } from '../../../executors/code/types.ts';
import { Setback } from '../../../executors/contract.ts';
import { endOf, howItFailed } from '../../../executors/shared/check.ts';
import { Checkout, repositoryOf } from '../../../executors/shared/checkout.ts';
import { survey } from '../../../executors/shared/survey.ts';
import { environmentFault, runTrial } from '../../../executors/shared/trial.ts';
import type { Data, ProbeConfig, Workspace } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';

export interface Finding {
  /** The same for as long as it is the same piece of work. */
  key: string;
  text: string;
  executor?: string;
  untrusted?: boolean;
}

type Finder = (workspace: Workspace, config: ProbeConfig, tools: CodeTools) => Promise<Finding[]>;

async function baseCheckout(
  workspace: Workspace,
  tools: CodeTools,
): Promise<{ setup: string[]; checks: string[]; checkout: Checkout }> {
  const { base, setup, checks } = await survey(workspace, [], tools);
  return { setup, checks, checkout: await Checkout.of(base, await repositoryOf(workspace, tools), workspace, tools) };
}

/** npm exits 1 both for findings and for failures, so its report decides. */
async function npmReport(command: string, workspace: Workspace, tools: CodeTools): Promise<Record<string, Data>> {
  const { checkout } = await baseCheckout(workspace, tools);
  const finished: Finished = await checkout.shell(`test -f package.json && npm ${command} --json`, {
    packageHosts: true,
  });
  const report = finished.stdout.startsWith('{') ? JSON.parse(finished.stdout) : undefined;
  if (!report || report.error || report.message)
    throw new Error(`npm ${command} gave no report. ${howItFailed(finished)}`);
  return report;
}

export const FINDERS: Record<ProbeConfig['kind'], Finder> = {
  async todo(workspace, _, tools) {
    const { base } = await survey(workspace, [], tools);
    const { ok, stdout, stderr } = await tools.git.attempt(workspace.path, [
      'grep',
      '-Iz',
      '--no-line-number',
      '-E',
      '(//|#|/?\\*|--|;) *(TODO|FIXME)([^A-Za-z]|$)',
      base,
    ]);
    if (!ok && stderr) throw new Error(stderr);
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => {
        const [place = '', code = ''] = line.split('\0');
        const [path, comment] = [
          place.slice(base.length + 1),
          oneLine(/(?:\/\/|[#*;]|--) *((?:TODO|FIXME).*)/.exec(code)?.[1] ?? code, 300),
        ];
        return { key: `${path} ${comment}`, text: `Resolve in ${path}: ${comment}`, executor: 'code' };
      });
  },

  async checks(workspace, _, tools) {
    const { checkout, setup, checks } = await baseCheckout(workspace, tools);
    if (!checks.length) throw new Error('The workspace has no checks.');
    const trial = await runTrial(checkout, setup, checks);
    const fault = environmentFault(trial, workspace.name ?? workspace.path);
    if (fault) throw new Setback(fault);
    return trial.ran
      .filter(({ failures }) => failures)
      .map(({ command, finished }) => ({
        key: command,
        text: `Fix the failing check: ${command}\n\n${endOf(finished.output, 1000)}`,
        executor: 'code',
      }));
  },

  async outdated(workspace, _, tools) {
    const behind = Object.entries(await npmReport('outdated', workspace, tools)).filter(
      ([, { wanted, latest }]) => latest && wanted !== latest,
    );
    return behind.map(([name, { wanted, latest }]) => ({
      key: `${name}@${latest}`,
      text: `Upgrade ${name} from ${wanted} to ${latest}`,
      executor: 'code',
    }));
  },

  async audit(workspace, _, tools) {
    const { vulnerabilities = {} } = await npmReport('audit', workspace, tools);
    return Object.entries(vulnerabilities as Record<string, Data>).map(([name, { severity, range }]) => ({
      key: `${name} ${range}`,
      text: `Upgrade ${name} out of ${range}, which has a vulnerability of ${severity} severity`,
      executor: 'code',
    }));
  },

  async issues({ path }, { label }, { forge }) {
    const issues = await forge.api<Data[]>(
      path,
      `repos/{owner}/{repo}/issues?state=open&per_page=100&labels=${encodeURIComponent(label)}`,
    );
    return issues
      .filter(({ pull_request }) => !pull_request)
      .map(({ number, title }) => ({
        key: `#${number}`,
        text: `Fix #${number}: ${oneLine(String(title), 200)}`,
        executor: 'code',
        untrusted: true,
      }));
  },

  async ci(workspace, _, tools) {
    const { target } = await survey(workspace, [], tools);
    const query = `repos/{owner}/{repo}/actions/runs?status=completed&per_page=50&branch=${encodeURIComponent(target ?? '')}`;
    const { workflow_runs: runs } = await tools.forge.api<{ workflow_runs: Data[] }>(workspace.path, query);
    const latest = runs.filter((run, index) => runs.findIndex(({ name }) => name === run.name) === index);
    return latest
      .filter(({ conclusion }) => conclusion === 'failure')
      .map(({ name, html_url }) => ({
        key: String(name),
        text: `Fix the failing CI workflow "${name}" on ${target}: ${html_url}`,
        executor: 'code',
        untrusted: true,
      }));
  },

  async command(workspace, { command = '' }, { sandbox }) {
    const finished = await sandbox.run({ command: ['sh', '-c', command], cwd: workspace.path, workspace });
    if (finished.exitCode) throw new Error(howItFailed(finished));
    // Whatever it can reach may be what it prints.
    const untrusted = workspace.settings.allow_hosts.length > 0;
    return finished.stdout
      .split('\n')
      .filter((line) => line.trim())
      .map((line) => ({ key: line.trim(), text: oneLine(line, 2000), untrusted }));
  },
};
