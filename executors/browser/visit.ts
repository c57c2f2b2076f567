/** An attempt: follows the steps until they end or one tries to send something, and saves what is on the screen. */
import type { BrowserOutput, BrowserStep, Question } from '../../schemas/index.ts';
import { savePage, summarizePage } from './capture.ts';
import { pursueGoal } from './goal.ts';
import { Session } from './session.ts';
import { runStep } from './steps.ts';
import type { BrowserAction, BrowserResult, BrowserTools } from './types.ts';

interface Progress {
  /** All that a replay needs, including any steps that come after a held submit. */
  steps: BrowserStep[];
  /** How many of them have run. */
  done: number;
  answer?: string;
  question?: string;
}

async function followSteps(session: Session): Promise<Progress> {
  const { plan, input } = session.action;
  const steps: BrowserStep[] = [{ goto: plan.url }, ...(input.steps ?? [])];
  let done = 0;
  for (const step of steps) {
    if (session.gate.held) break;
    await runStep(session, step);
    done++;
  }
  if (!plan.byModel) return { steps, done };

  const chosen = await pursueGoal(session);
  steps.push(...chosen.steps);
  return { steps, done: steps.length, answer: chosen.answer, question: chosen.question };
}

/** The page may have put the words in the model's mouth, so the owner is told where it was. */
function askOwner({ page }: Session, question: string): Question {
  return { kind: 'question', question: `On ${new URL(page.url()).host}: ${question}`, untrusted: true };
}

export async function visit(action: BrowserAction, tools: BrowserTools): Promise<BrowserResult | Question> {
  const session = await Session.open(action, tools);
  const { steps, done, answer, question } = await followSteps(session);
  if (session.gate.hasLoggedIn) await session.browser.saveProfile();
  if (question) return askOwner(session, question);

  const page = await savePage(session);
  const output: BrowserOutput = { ...page.output, answer };
  const { held } = session.gate;
  if (held) output.submit = { ...held, steps, at: done - 1 };
  return {
    kind: 'produced',
    summary: summarizePage(output),
    output,
    evidence: page.evidence,
    attachment: page.screenshot,
    untrusted: true,
  };
}
