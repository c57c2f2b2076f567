/** An attempt: follows the steps until they end or one tries to send something, and saves what is on the screen. */
import type { Artifact, BrowserOutput, BrowserStep } from '../../schemas/index.ts';
import { failed, Setback } from '../contract.ts';
import { Session } from './session.ts';
import { runStep } from './steps.ts';
import type { BrowserAction, BrowserResult, BrowserTools, Capture } from './types.ts';

const LONGEST_SNAPSHOT = 24_000;

/** Adds each step that works to `steps`, so that a submit can be replayed without the model. */
async function pursue(
  session: Session,
  { brief, workspace }: BrowserAction,
  steps: BrowserStep[],
): Promise<string | undefined> {
  const { model, prompts, browser } = session.tools;
  const history: string[] = [];
  for (let turn = 0; turn < browser.policy.max_steps && !session.held; turn++) {
    const snapshot = session
      .withoutSecrets(`${session.page.url()}\n${await session.scope.locator('body').ariaSnapshot()}`)
      .slice(0, LONGEST_SNAPSHOT);
    const secrets = Object.keys(browser.policy.secrets).join(', ') || 'none';
    const reply = await model.ask({
      role: 'browser',
      prompt: prompts.render('browser', { brief, secrets, snapshot, history: history.join('\n') || 'None yet.' }),
      schema: 'browser-reply',
      objections: ({ step, answer }) =>
        !step === !answer ? ['Give either a step or an answer.'] : step?.upload ? ['You cannot upload.'] : [],
    });
    if (!reply?.step) return reply?.answer;
    try {
      await runStep(session, reply.step, workspace);
      steps.push(reply.step);
      history.push(JSON.stringify(reply.step));
    } catch (error) {
      session.tools.signal.throwIfAborted();
      history.push((error as Error).message);
    }
  }
  if (session.held) return undefined;
  throw new Setback(
    failed({
      code: 'step_limit',
      message: `The goal was not reached in ${browser.policy.max_steps} steps.`,
      retryable: true,
    }),
  );
}

export async function record(
  session: Session,
): Promise<{ output: BrowserOutput; capture: Capture; screenshot: Artifact; evidence: Artifact[] }> {
  const { artifacts } = session.tools;
  const [capture, screenshot] = [await session.capture(), await session.screenshot('screenshot')];
  const { url, title, text } = capture;
  const output = {
    url,
    title,
    text,
    screenshot: artifacts.pathOf(screenshot),
    extracted: session.extracted,
    files: session.files.map(artifacts.pathOf),
  };
  return {
    output,
    capture,
    screenshot,
    evidence: [screenshot, await artifacts.save('page.json', JSON.stringify(capture)), ...session.files],
  };
}

export function summaryOf({ title, url, text, answer, extracted = {} }: BrowserOutput): string {
  const found = Object.entries(extracted).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return [`${title} (${url})`, answer ?? (found.join('\n') || text.slice(0, 500))].join('\n\n');
}

export async function visit(action: BrowserAction, tools: BrowserTools): Promise<BrowserResult> {
  const session = await Session.open(action.input, tools);
  const steps: BrowserStep[] = [{ goto: action.plan.url }, ...(action.input.steps ?? [])];
  let at = 0;
  for (; at < steps.length && !session.held; at++) await runStep(session, steps[at] as BrowserStep, action.workspace);
  const answer = action.plan.byModel ? await pursue(session, action, steps) : undefined;
  if (session.loggedIn) await session.opened.saveProfile();

  const { output: seen, screenshot, evidence } = await record(session);
  const output = {
    ...seen,
    answer,
    submit: session.held && { ...session.held, steps, at: (action.plan.byModel ? steps.length : at) - 1 },
  };
  return { kind: 'produced', summary: summaryOf(output), output, evidence, attachment: screenshot, untrusted: true };
}
