/** What a coding assistant can do through `loop mcp`. It can hand work over and look at it, and cannot approve. */

import { act, cancel } from '../../agents/api/acting.ts';
import type { Runtime } from '../../agents/api/home.ts';
import { schemaOf } from '../../agents/api/schemas.ts';
import { submit } from '../../agents/api/submitting.ts';
import { list, show } from '../../agents/api/views.ts';
import type { Data } from '../../schemas/index.ts';

export interface Tool {
  name: string;
  description: string;
  schema: Data;
  run(input: Data): unknown;
}

const ID_SCHEMA = { properties: { id: { type: 'string' } }, required: ['id'] };

export const createTools = (runtime: Runtime): Tool[] => [
  {
    name: 'enqueue',
    description: 'Adds a request, to be worked on and verified unattended.',
    schema: schemaOf('request'),
    run: (request) => submit(runtime, request, 'mcp', process.cwd()),
  },
  {
    name: 'list',
    description: 'The open loops, or with `all` the closed ones too.',
    schema: { properties: { all: { type: 'boolean' } } },
    run: ({ all }) => list(runtime, all === true),
  },
  {
    name: 'show',
    description: 'One loop, with its output and checks. If it is untrusted, so is its text.',
    schema: ID_SCHEMA,
    run: ({ id }) => show(runtime, String(id)),
  },
  {
    name: 'cancel',
    description: 'Stops a loop.',
    schema: ID_SCHEMA,
    run: ({ id }) => act(runtime, String(id), cancel, 'mcp'),
  },
];
