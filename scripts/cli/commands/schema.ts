import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { nearest, PACKAGE, usageError } from '../../../agents/api/basics.ts';
import { publishedSchema } from '../../../agents/api/schemas.ts';
import type { SchemaView } from '../../../schemas/index.ts';
import { type CommandSpec, command, nameOf } from '../command.ts';

/** From each name that can be typed to its file in dist/schemas/, without the extension. */
function schemaFilesByName(commands: CommandSpec[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const spec of commands) files.set(nameOf(spec), `${spec.view}-view`);
  files.set('error', 'error-view');
  for (const file of readdirSync(join(PACKAGE, 'dist/schemas'))) {
    const name = file.replace('.json', '');
    if (!name.endsWith('-view')) files.set(name, name);
  }
  return files;
}

/** `allCommands` is a function because the list includes this command. */
export const schemaCommand = (allCommands: () => CommandSpec[]): CommandSpec =>
  command<SchemaView>({
    usage: 'schema [name]',
    summary: 'the JSON Schema of a file, or of a command’s --json',
    group: 'Set up',
    view: 'schema',
    examples: ['loop schema', 'loop schema loop', 'loop schema show', 'loop schema policies-config'],
    async run({ args: [name] }) {
      const files = schemaFilesByName(allCommands());
      const names = [...files.keys()];
      if (!name) return names;
      const file = files.get(name) ?? files.get(`${name}-config`);
      if (file) return { ...publishedSchema(file) };
      const message = `There is no schema named "${name}". Did you mean "${nearest(name, names)}"?`;
      throw usageError('usage', message, '`loop schema` lists them.');
    },
    render: (view) => (Array.isArray(view) ? view.join('\n') : JSON.stringify(view, null, 2)),
  });
