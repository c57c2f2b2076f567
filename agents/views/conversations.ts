/** What is stored of the conversations with the owner. */

import type { Conversation } from '../../schemas/index.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

/** Such as `terminal-owner`. Each starts with its channel. */
export function listConversations(store: Store): string[] {
  const prefix = statePrefixes.conversations;
  const paths = store.refresh().paths(prefix);
  return paths.map((path) => path.slice(prefix.length, -'.json'.length));
}

export const conversationNamed = (store: Store, name: string): Conversation =>
  store.read(statePaths.conversation(name)) ?? { messages: [] };
