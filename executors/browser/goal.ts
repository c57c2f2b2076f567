/** Has a model reach a goal on a page, by choosing one step at a time. */
import type { BrowserReply, BrowserStep } from '../../schemas/index.ts';
import { failed, Setback } from '../contract.ts';
import { messageOf } from '../shared/error-message.ts';
import type { Session } from './session.ts';
import { runStep } from './steps.ts';

const MAX_SNAPSHOT_LENGTH = 24_000;

interface Pursuit {
  /** The steps that worked, so that a submit can be replayed without the model. */
  steps: BrowserStep[];
  /** Absent if a submit was held, or no model gave a usable reply. */
  answer?: string;
  /** What the model must ask the owner before it can go on. */
  question?: string;
}

function objectToReply({ step, answer, question }: BrowserReply): string[] {
  const given = [step, answer, question].filter(Boolean);
  if (given.length !== 1) return ['Give exactly one of a step, an answer and a question.'];
  if (step?.upload) return ['You cannot upload.'];
  return [];
}

async function readSnapshot({ page, scope, secrets }: Session): Promise<string> {
  const url = page.url();
  const outline = await scope.locator('body').ariaSnapshot();
  return secrets.redact(`${url}\n${outline}`).slice(0, MAX_SNAPSHOT_LENGTH);
}

async function askForStep(session: Session, history: string[]): Promise<BrowserReply | undefined> {
  const { model, prompts, browser } = session.tools;
  const prompt = prompts.render('browser', {
    brief: session.action.brief,
    secrets: Object.keys(browser.policy.secrets).join(', ') || 'none',
    snapshot: await readSnapshot(session),
    history: history.join('\n') || 'None yet.',
  });
  return model.ask({ role: 'browser', prompt, schema: 'browser-reply', objections: objectToReply });
}

/** Goes on until the model answers or asks, or a submit is held. Throws a `Setback` at the policy's limit on steps. */
export async function pursueGoal(session: Session): Promise<Pursuit> {
  const maxSteps = session.tools.browser.policy.max_steps;
  const steps: BrowserStep[] = [];
  // For the model: each step that worked, and the error of each that did not.
  const history: string[] = [];
  for (let turn = 0; turn < maxSteps && !session.gate.held; turn++) {
    const reply = await askForStep(session, history);
    if (!reply?.step) return { steps, answer: reply?.answer, question: reply?.question };
    try {
      await runStep(session, reply.step);
      steps.push(reply.step);
      history.push(JSON.stringify(reply.step));
    } catch (error) {
      session.tools.signal.throwIfAborted();
      history.push(messageOf(error));
    }
  }
  if (session.gate.held) return { steps };
  const message = `The goal was not reached in ${maxSteps} steps.`;
  throw new Setback(failed({ code: 'step_limit', message, retryable: true }));
}
