export interface TypedCommand {
  /** In lower case, without its slash. */
  name: string;
  /** The bot that it was addressed to, as in `/status@some_bot`. */
  addressee?: string;
  /** The first word after the command, and the rest. */
  first: string;
  rest: string;
}

const COMMAND = /^\/(\w+)(?:@(\w+))?(?:\s+(\S+))?(?:\s+([\s\S]*))?$/;

/** Undefined if the text is not a command. */
export function parseCommand(text: string): TypedCommand | undefined {
  const [, name, addressee, first = '', rest = ''] = COMMAND.exec(text) ?? [];
  return name ? { name: name.toLowerCase(), addressee, first, rest: rest.trim() } : undefined;
}
