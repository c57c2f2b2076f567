import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { usageError } from '../../../agents/base/errors.ts';
import { PACKAGE } from '../../../agents/base/paths.ts';
import { nearest } from '../../../agents/base/text.ts';
import { publishedSchema } from '../../../agents/base/violations.ts';
import type { SchemaView } from '../../../schemas/index.ts';
import { type CommandSpec, command, nameOf } from '../command.ts';

/** From each name that can be typed to its file in dist/schemas/. */
function schemaNames(commands: CommandSpec[]): Map<string, string> {
  const files = readdirSync(join(PACKAGE, 'dist/schemas')).map((file) => file.replace('.json', ''));
  return new Map([
    ...commands.map(({ usage, view }): [string, string] => [nameOf({ usage }), `${view}-view`]),
    ['error', 'error-view'],
    ...files.filter((name) => !name.endsWith('-view')).map((name): [string, string] => [name, name]),
  ]);
}

export const schemaCommand = (commands: () => CommandSpec[]): CommandSpec =>
  command<SchemaView>({
    usage: 'schema [name]',
    summary: 'the JSON Schema of a file, or of a command’s --json',
    group: 'Set up',
    view: 'schema',
    examples: ['loop schema', 'loop schema loop', 'loop schema show', 'loop schema policies-config'],
    async run({ args: [name] }) {
      const names = schemaNames(commands());
      if (!name) return [...names.keys()];
      const file = names.get(name) ?? names.get(`${name}-config`);
      if (file) return { ...publishedSchema(file) };
      throw usageError(
        'usage',
        `There is no schema named "${name}". Did you mean "${nearest(name, [...names.keys()])}"?`,
        '`loop schema` lists them.',
      );
    },
    render: (view) => (Array.isArray(view) ? view.join('\n') : JSON.stringify(view, null, 2)),
  });
