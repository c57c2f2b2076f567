/** Fills in the templates in prompts/. A file of the same name in the home's prompts/ replaces the packaged one. */

import { join } from 'node:path';
import type { Prompts } from '../../executors/capabilities/prompts.ts';
import { needsSetup, Setback } from '../../executors/contract.ts';
import { decodeText } from '../../schemas/text.ts';
import { PACKAGE } from '../base/paths.ts';
import { findDamage, lineAt } from '../config/damage.ts';
import { readUserFile } from '../config/document.ts';

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

function readTemplate(name: string, override: string): string {
  const bytes = readUserFile(override) ?? readUserFile(join(PACKAGE, 'prompts', `${name}.md`));
  if (!bytes) throw new Error(`There is no prompt named ${name}.`);
  const template = decodeText(bytes);
  const damage = findDamage(template, bytes);
  if (damage) {
    const line = lineAt(template, damage.offset);
    throw new Setback(needsSetup(`${override}:${line}: ${damage.message}`, damage.hint));
  }
  return template;
}

export function createPrompts(home: string): Prompts {
  return {
    render(name, values) {
      const override = join(home, 'prompts', `${name}.md`);
      const filled = readTemplate(name, override).replace(PLACEHOLDER, (_, key: string) => {
        if (Object.hasOwn(values, key)) return values[key] ?? '';
        const hint = `Use only ${Object.keys(values).join(', ')}, or remove the file to get the default back.`;
        throw new Setback(needsSetup(`${override} uses {{${key}}}, which has no value.`, hint));
      });
      return filled.trim();
    },
  };
}
