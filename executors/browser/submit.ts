/** The effect: the same steps again, with the one approved request let through. */
import type { Submit } from '../../schemas/index.ts';
import type { Delivery, Performed } from '../contract.ts';
import { fail, pass } from '../shared/check.ts';
import { type Held, Session } from './session.ts';
import { runStep } from './steps.ts';
import type { BrowserAction, BrowserResult, BrowserTools } from './types.ts';
import { expectationChecks } from './verify.ts';
import { record, summaryOf } from './visit.ts';

const keyOf = ({ method, url, fields }: Held): string => JSON.stringify([method, url, fields]);

export async function submit(
  { action, result }: Delivery<BrowserAction, BrowserResult>,
  tools: BrowserTools,
): Promise<Performed> {
  const approved = result.output.submit as Submit;
  const session = await Session.open(action.input, tools);
  let problem: string | undefined;
  for (const [index, step] of approved.steps.entries()) {
    session.letsThrough = (held) => index === approved.at && keyOf(held) === keyOf(approved);
    problem = await runStep(session, step, action.workspace).then(
      () => undefined,
      (error: Error) => error.message,
    );
    // Closing the browser under a request would leave its outcome in doubt.
    await session.sent?.response();
    if (problem || session.held || (index === approved.at && !session.sent)) break;
  }
  if (!session.sent)
    return { kind: 'stale', message: problem ?? 'The page no longer sends the request that was approved.' };
  const response = await session.sent.response();
  if (!response || response.headers()['x-loop-proxy'])
    return { kind: 'unknown', message: 'the request went out, and no reply came.' };

  const status = response.status();
  const checks = [
    status < 400 ? pass('submit', `The site answered ${status}.`) : fail('submit', `The site answered ${status}.`),
    ...(problem ? [fail('steps', problem)] : []),
  ];
  try {
    await session.settle();
    const { output, capture } = await record(session);
    return {
      kind: 'done',
      detail: { status, output, summary: summaryOf(output) },
      checks: [...checks, ...expectationChecks(action.input, capture)],
    };
  } catch (error) {
    return {
      kind: 'done',
      detail: { status },
      checks: [...checks, fail('page', `What followed could not be read: ${(error as Error).message.split('\n')[0]}`)],
    };
  }
}
