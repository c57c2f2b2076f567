/** From the command line to a request. */
import { resolve } from 'node:path';
import { usageError } from '../../agents/base/errors.ts';
import { MAX_BYTES, UserDocument } from '../../agents/config/document.ts';
import { type Arrival, holdsFields, mergeRequests, requestFile, requestIn } from '../../agents/requests/checking.ts';
import type { Data, Request } from '../../schemas/index.ts';
import type { Invocation } from './command.ts';

export const REQUEST_OPTIONS = {
  '--executor <name>': 'who does it (default: chosen from the text)',
  '--input <json>': 'the executor’s input',
  '--priority <level>': 'low, normal, high or critical',
  '--workspace <name|path>': 'where (default: the current folder)',
  '--check <command...>': 'commands that must pass',
  '--repeat <times>': 'run the checks this often on each side, for a flaky test',
  '--agent <name>': 'a configured coding agent',
  '--after <id...>': 'loops that must be done first',
  '--at <when>': 'not before: an ISO date, +2h or 09:00',
  '--due <when>': 'when it is wanted',
  '--follow <id>': 'go on from that loop, with its context',
  '--key <key>': 'requests with the same key make one loop',
  '--file <file>': 'read a request or a workflow from .txt, .md, .json or .yaml',
  '--param <name=value...>': 'a workflow’s parameters',
};

export type RequestOptions = Omit<Request, 'text' | 'input' | 'checks'> & {
  input?: string;
  check?: string[];
  file?: string;
  repeat?: string;
  param?: string[];
};

async function readStdin(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES)
      throw usageError(
        'bad_request',
        'Standard input is over 1 MB.',
        'Put the material in a file, and name it in the request.',
      );
  }
  return Buffer.concat(chunks);
}

/** In `--check "npm test" "fix it"`, the list has swallowed the text. */
function takeSwallowedText({ check = [], after = [] }: RequestOptions): string {
  for (const [flag, values] of [
    ['--check', check],
    ['--after', after],
  ] as const) {
    const index = values.findLastIndex(
      (value, at) => at > 0 && process.argv[process.argv.lastIndexOf(value) - 1] !== flag,
    );
    if (index > 0) return values.splice(index, 1).join();
  }
  return '';
}

function parameters(pairs: string[]): Data {
  const bad = pairs.find((pair) => !/^[\w-]+=/.test(pair));
  if (bad)
    throw usageError(
      'usage',
      `--param takes NAME=VALUE, not "${bad}".`,
      'For example, --param url=https://example.com.',
    );
  return Object.fromEntries(pairs.map((pair) => [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)]));
}

/** Commander would keep only the last, and someone who names two means both. */
function refuseRepeatedFlags(): void {
  const end = process.argv.indexOf('--');
  const flags = process.argv.slice(2, end < 0 ? undefined : end).map((word) => word.split('=')[0]);
  const single = Object.keys(REQUEST_OPTIONS).flatMap((usage) => (usage.includes('...') ? [] : usage.split(' ', 1)));
  const repeated = single.find((flag) => flags.indexOf(flag) !== flags.lastIndexOf(flag));
  if (repeated)
    throw usageError('usage', `${repeated} can be given only once.`, 'Keep one, or make a request for each.');
}

export async function requestFrom({
  args,
  options,
}: Invocation<RequestOptions>): Promise<{ request: Request; arrival: Arrival }> {
  refuseRepeatedFlags();
  const document = options.file === undefined ? undefined : requestFile(resolve(options.file));
  let text = args.join(' ') || (document ? '' : takeSwallowedText(options));
  if (text && document && !holdsFields(document)) {
    const hint = 'Give one of the two. To have a file read, name it in the text, or in the input’s sources.';
    throw usageError('bad_request', `${document.file} is the request’s text, and a text was typed too.`, hint);
  }
  if (text === '-') text = new UserDocument('standard input', await readStdin(), 'bad_request').text;
  const input =
    options.input === undefined
      ? undefined
      : (new UserDocument('--input', Buffer.from(options.input), 'bad_request').parse() as Data);
  const { executor, priority, workspace, check: checks, agent, after, at, due, follow, key } = options;
  const given = {
    text: text || undefined,
    executor,
    input,
    priority,
    workspace,
    checks,
    agent,
    after,
    at,
    due,
    follow,
    key,
    params: options.param && parameters(options.param),
  };
  const flags = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const request = mergeRequests(document ? requestIn(document) : {}, flags);
  if (options.repeat !== undefined && input?.repeat !== undefined)
    throw usageError('bad_request', '--repeat is given, and so is "repeat" in --input.', 'Keep one of the two.');
  if (options.repeat !== undefined) request.input = { ...request.input, repeat: options.repeat };
  // With an input, the words are only a title.
  if (executor && input) request.text ??= `${executor}: ${JSON.stringify(input).slice(0, 200)}`;
  if (!request.text && document)
    throw document.error({
      path: ['text'],
      message: 'there is no text in the request.',
      hint: 'Add text: and what is wanted.',
    });
  if (!request.text)
    throw usageError('bad_request', 'There is no request.', 'Give its text, or - to read standard input, or --file.');
  return {
    request,
    arrival: {
      origin: { source: 'cli' },
      folder: process.cwd(),
      document: Object.keys(flags).some((key) => key !== 'params') ? undefined : document,
    },
  };
}
