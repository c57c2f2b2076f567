/** Chooses an agent's model and price, where the budget or the agent needs them. */

import { defaultModelFor, findPrice, providerOf } from '../../../agents/api/agent-setup.ts';
import { usageError } from '../../../agents/api/basics.ts';
import { ADAPTERS } from '../../../agents/api/setup.ts';
import type { Price } from '../../../schemas/index.ts';
import { ask } from '../ask.ts';
import { type LoginChoice, providerOfModel } from './agent-login.ts';

/** Its own model, unless the key is for another provider than that model's. */
function suggestModel(choice: LoginChoice, variables: string[]): string | undefined {
  const { kind, own } = choice;
  if (own.server) return own.model;
  const provider = providerOf({ env: variables });
  const hasOneProvider = ADAPTERS[kind].keyVariable !== undefined;
  const fitsKey = hasOneProvider || !provider || provider === providerOfModel(choice);
  const keyVariable = ADAPTERS[kind].keyVariable ?? provider?.variable ?? '';
  return (fitsKey ? own.model : undefined) ?? defaultModelFor({ kind, env: [keyVariable] });
}

/** Undefined if the agent may choose for itself. Without a terminal, a suggestion is taken without asking. */
export async function chooseModel(
  choice: LoginChoice,
  variables: string[],
  isPaid: boolean,
): Promise<string | undefined> {
  const { kind, own } = choice;
  if (!isPaid && !own.server && !ADAPTERS[kind].needsModel) return undefined;
  const suggestion = suggestModel(choice, variables);
  const question = kind === 'opencode' || kind === 'aider' ? 'Model, as PROVIDER/MODEL' : 'Model';
  if (suggestion) return (process.stdin.isTTY && (await ask(`${question} [${suggestion}]:`))) || suggestion;
  const answer = await ask(`${question}:`);
  if (answer) return answer;
  throw usageError('no_model', `${kind} needs a model. Nothing was stored.`, 'Name one with --agent-model.');
}

/** Asks, at a terminal, for the price of a model that the bundled table lacks. */
export async function askForPrice(model: string): Promise<Price | undefined> {
  if (!process.stdin.isTTY || (await findPrice({}, [model]))) return undefined;
  const question = `The price of ${model} is not known. Dollars for a million input and output tokens, such as "3 15":`;
  for (;;) {
    const answer = await ask(question);
    if (!answer) return undefined;
    const [, input, output] = /^\$?(\d+(?:\.\d+)?),? +\$?(\d+(?:\.\d+)?)$/.exec(answer) ?? [];
    if (input && output) return { input: Number(input), output: Number(output) };
  }
}
