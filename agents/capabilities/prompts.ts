import { join } from 'node:path';
import type { Prompts } from '../../executors/capabilities/prompts.ts';
import { needsSetup, Setback } from '../../executors/contract.ts';
import { decodeText } from '../../schemas/text.ts';
import { PACKAGE } from '../base/paths.ts';
import { findDamage, lineAt } from '../config/damage.ts';
import { readUserFile } from '../config/document.ts';

export function createPrompts(home: string): Prompts {
  return {
    render(name, values) {
      const override = join(home, 'prompts', `${name}.md`);
      const bytes = readUserFile(override) ?? readUserFile(join(PACKAGE, 'prompts', `${name}.md`));
      if (!bytes) throw new Error(`There is no prompt named ${name}.`);
      const template = decodeText(bytes);
      const damage = findDamage(template, bytes);
      if (damage)
        throw new Setback(needsSetup(`${override}:${lineAt(template, damage.offset)}: ${damage.message}`, damage.hint));
      const filled = template.replace(/\{\{\s*(\w+)\s*\}\}/g, (_, key: string) => {
        if (Object.hasOwn(values, key)) return values[key] ?? '';
        const hint = `Use only ${Object.keys(values).join(', ')}, or remove the file to get the default back.`;
        throw new Setback(needsSetup(`${override} uses {{${key}}}, which has no value.`, hint));
      });
      return filled.trim();
    },
  };
}
