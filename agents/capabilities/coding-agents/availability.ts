/** Which agents may be started: configured, installed, logged in and within their limits. */
import { needsSetup } from '../../../executors/contract.ts';
import type { AgentConfig, Blocked } from '../../../schemas/index.ts';
import { findProgram } from '../../base/programs.ts';
import { oneLine } from '../../base/text.ts';
import { DAY, instant, localTime, MINUTE } from '../../base/time.ts';
import { closeIncidents, openIncident } from '../../loops/notices.ts';
import { spendAt } from '../../loops/spending.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { statePaths } from '../../store/layout.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Adapter, Failure } from './adapter.ts';
import { ADAPTERS } from './adapters/index.ts';
import { loginDigest } from './login.ts';
import { commandOf } from './process.ts';

/** For a limit that gives no reset time. */
const USUAL_LIMIT_MS = 30 * MINUTE;

export const adapterOf = ({ kind }: AgentConfig): Adapter | undefined =>
  kind === 'builtin' ? undefined : ADAPTERS[kind];

const subjectOf = (name: string): string => `agent ${name}`;

export function candidates({ config }: Runtime, named: string | null): string[] {
  const { agents, order } = config.agents;
  return named ? [named] : order.length ? order : Object.keys(agents).slice(0, 1);
}

export function obstacleTo(runtime: Runtime, name: string): Blocked | null {
  const { store, env, home } = runtime;
  const config = runtime.config.agents.agents[name];
  if (!config)
    return needsSetup(
      `There is no agent named "${name}".`,
      `Run \`loop init --agent ${name}\`, or add it to config/agents.yaml.`,
    );
  const adapter = adapterOf(config);
  const [program] = adapter ? commandOf(adapter, config, home) : [];
  if (program && !findProgram(program, process.env.PATH)) {
    return needsSetup(
      `The agent ${name} needs ${program}, which is not on PATH.`,
      'Install it. If the timer cannot find it, run `loop timer install` again.',
    );
  }
  const keys = config.kind === 'command' ? [] : config.env.filter((variable) => /_(KEY|TOKEN)$/.test(variable));
  if (keys.length && !keys.some((key) => env[key]))
    return needsSetup(`The agent ${name} needs ${keys.join(' or ')}, which is not set.`, 'Put it in the home’s .env.');

  const now = Date.now();
  const { login, ...pause } = store.refresh().read(statePaths.agentPauses)?.[name] ?? {};
  if ('message' in pause && (pause.until ? pause.until > instant(now) : login === loginDigest(adapter, config, env)))
    return { kind: 'blocked', subject: subjectOf(name), ...pause };
  const today = spendAt(store, instant(now)).lines.filter(
    (line) => line.kind === 'agent' && line.name === name && instant(now).startsWith(line.day),
  );
  if (today.reduce((sum, { calls }) => sum + calls, 0) < (config.runs_per_day ?? Infinity)) return null;
  const [message, hint] = [
    `The agent ${name} has had its ${config.runs_per_day} runs for the day.`,
    'Raise its runs_per_day in config/agents.yaml, or wait.',
  ];
  return { kind: 'blocked', waiting_for: 'budget', message, hint, until: instant(now - (now % DAY) + DAY) };
}

/** Stops the agent from being started until its limit resets, or its login changes. */
export function pauseAgent(
  runtime: Runtime,
  tx: Transaction,
  name: string,
  config: AgentConfig,
  failure: Failure,
): Blocked {
  const cause = oneLine(runtime.secrets.redact(failure.message), 200);
  const until = instant(Math.max(failure.resetsAt || tx.now + USUAL_LIMIT_MS, tx.now + MINUTE));
  const pause =
    failure.kind === 'login'
      ? {
          waiting_for: 'setup' as const,
          message: `The agent ${name} is not logged in: ${cause}`,
          hint: adapterOf(config)?.loginHint ?? 'Check its model’s key.',
        }
      : {
          waiting_for: 'usage_limit' as const,
          message: `The agent ${name} has reached a usage limit: ${cause}`,
          hint: `It goes on at ${localTime(until)}.`,
          until,
        };
  tx.put(statePaths.agentPauses, {
    ...tx.read(statePaths.agentPauses),
    [name]: { ...pause, login: loginDigest(adapterOf(config), config, runtime.env) },
  });
  openIncident(tx, { code: pause.waiting_for, subject: subjectOf(name), message: pause.message, hint: pause.hint });
  return { kind: 'blocked', subject: subjectOf(name), recheck: 'prepare', ...pause };
}

export function unpauseAgent(tx: Transaction, name: string): void {
  const { [name]: pause, ...others } = tx.read(statePaths.agentPauses) ?? {};
  if (pause) tx.put(statePaths.agentPauses, others);
  closeIncidents(tx, ({ subject }) => subject === subjectOf(name));
}
