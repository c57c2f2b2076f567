/** Checks a message before it is offered for sending. */
import type { Check, MessagingOutput } from '../../schemas/index.ts';
import { checkSecrets, failFinally, pass } from '../shared/check.ts';
import { checkFiles } from './files.ts';
import type { MessagingTools } from './types.ts';

const MAX_LENGTH = 40_000;

function checkRecipient(to: string, { messenger }: MessagingTools): Check {
  if (messenger.recipient(to)) return pass('recipient', `${to} is configured.`);
  const names = messenger.names.join(', ');
  return failFinally('recipient', `"${to}" is not one of ${names}. Add it under recipients in config/policies.yaml.`);
}

function checkLength({ text, files }: MessagingOutput): Check {
  if ((text.trim() || files) && text.length <= MAX_LENGTH) return pass('length', `${text.length} characters.`);
  return failFinally('length', `The text must have 1 to ${MAX_LENGTH} characters.`);
}

export async function checkMessage(message: MessagingOutput, tools: MessagingTools): Promise<Check[]> {
  const checks = [checkRecipient(message.to, tools), checkSecrets(message.text, tools.secrets), checkLength(message)];
  return message.files ? [...checks, await checkFiles(message.files, tools)] : checks;
}
