/** Takes the usual values out of a document for its file, and puts them back when the file is read. */
import { isDeepStrictEqual } from 'node:util';
import type { Data } from '../../schemas/index.ts';
import { IMPLIED_FIELDS, type SparseShape, USUAL_VALUES, usualWorkspace } from '../../schemas/omitted.ts';
import { isObject, valueAt } from '../base/values.ts';

const isMapping = (value: unknown): value is Data => isObject(value) && !Array.isArray(value);

function impliedValues(path: string, { attempts = 0, text }: Data): Data {
  const [, loop, attempt, part] = /^records\/(\w+)\/(\d+)\.\w+(?:-(\w+))?\.json$/.exec(path) ?? [];
  return { loop, attempt: Number(attempt), part: Number(part), actions: attempts, brief: `## Goal\n\n${text}` };
}

/** It is the same for a whole document as for its file, so it serves both to leave values out and to put them back. */
function usualValuesFor(shape: SparseShape, path: string, document: Data): Data {
  const usual: Data = { ...USUAL_VALUES[shape] };
  const implied = impliedValues(path, document);
  for (const field of IMPLIED_FIELDS[shape]) usual[field] = implied[field];
  const folder = valueAt(document, 'workspace.path');
  if (typeof folder === 'string') usual.workspace = usualWorkspace(folder);
  return usual;
}

function omit(document: Data, usual: Data): Data {
  const kept = { ...document };
  for (const [field, usualValue] of Object.entries(usual)) {
    const value = document[field];
    if (isDeepStrictEqual(value, usualValue)) delete kept[field];
    else if (isMapping(value) && isMapping(usualValue)) kept[field] = omit(value, usualValue);
  }
  return kept;
}

function fill(stored: Data, usual: Data): Data {
  const whole = { ...stored };
  for (const [field, usualValue] of Object.entries(usual)) {
    const value = stored[field];
    if (value === undefined) whole[field] = isObject(usualValue) ? structuredClone(usualValue) : usualValue;
    else if (isMapping(value) && isMapping(usualValue)) whole[field] = fill(value, usualValue);
  }
  return whole;
}

export const withoutUsualValues = (shape: SparseShape, path: string, document: Data): Data =>
  omit(document, usualValuesFor(shape, path, document));

/** Anything but a mapping is returned as it is, for its schema to refuse. */
export function withUsualValues(shape: SparseShape, path: string, stored: unknown): unknown {
  return isMapping(stored) ? fill(stored, usualValuesFor(shape, path, stored)) : stored;
}
