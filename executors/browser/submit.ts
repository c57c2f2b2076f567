/** The effect: the same steps again, with the one approved request let through. */
import type { Check, Submit } from '../../schemas/index.ts';
import type { Delivery, Performed } from '../contract.ts';
import { fail, pass } from '../shared/check.ts';
import { firstLineOf, messageOf } from '../shared/error-message.ts';
import { savePage, summarizePage } from './capture.ts';
import type { Submission } from './gate.ts';
import { Session } from './session.ts';
import { runStep } from './steps.ts';
import type { BrowserAction, BrowserResult, BrowserTools } from './types.ts';
import { checkExpectations } from './verify.ts';

/** The address guard's proxy sets this on a reply that it made itself, because the site gave none. */
const PROXY_HEADER = 'x-loop-proxy';

const keyOf = ({ method, url, fields }: Submission): string => JSON.stringify([method, url, fields]);

/** Stops at a step that fails, and gives its error. Also stops once the page has not done what was approved. */
async function replaySteps(session: Session, approved: Submit): Promise<string | undefined> {
  const { gate } = session;
  for (const [index, step] of approved.steps.entries()) {
    const isSubmitStep = index === approved.at;
    gate.isApproved = (submission) => isSubmitStep && keyOf(submission) === keyOf(approved);
    try {
      await runStep(session, step);
    } catch (error) {
      return messageOf(error);
    } finally {
      // Closing the browser under a request would leave its outcome in doubt.
      await gate.sent?.response();
    }
    if (gate.held || (isSubmitStep && !gate.sent)) break;
  }
  return undefined;
}

function checkStatus(status: number): Check {
  const detail = `The site answered ${status}.`;
  return status < 400 ? pass('submit', detail) : fail('submit', detail);
}

export async function submit(
  { action, result }: Delivery<BrowserAction, BrowserResult>,
  tools: BrowserTools,
): Promise<Performed> {
  const approved = result.output.submit;
  if (!approved) throw new Error('The result holds no request to submit.');
  const session = await Session.open(action, tools);
  const stepError = await replaySteps(session, approved);

  const { sent } = session.gate;
  if (!sent) return { kind: 'stale', message: stepError ?? 'The page no longer sends the request that was approved.' };
  const response = await sent.response();
  if (!response || response.headers()[PROXY_HEADER]) {
    return { kind: 'unknown', message: 'the request went out, and no reply came.' };
  }

  const status = response.status();
  const checks = [checkStatus(status)];
  if (stepError) checks.push(fail('steps', stepError));
  try {
    await session.settle();
    const { output, capture } = await savePage(session);
    const detail = { status, output, summary: summarizePage(output) };
    return { kind: 'done', detail, checks: [...checks, ...checkExpectations(action.input, capture)] };
  } catch (error) {
    const unread = fail('page', `What followed could not be read: ${firstLineOf(error)}`);
    return { kind: 'done', detail: { status }, checks: [...checks, unread] };
  }
}
