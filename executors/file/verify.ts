/** Checks a write against the file as it is now, before the write is offered. */
import type { Check } from '../../schemas/index.ts';
import { checkSecrets, failFinally, pass, proof, review } from '../shared/check.ts';
import { applyEdit } from './editing.ts';
import { isProtected } from './permissions.ts';
import type { FileAction, FileResult, FileTools } from './types.ts';

export async function verify({ workspace }: FileAction, { output }: FileResult, tools: FileTools): Promise<Check[]> {
  const { path, edit } = output;
  const { maxBytes } = tools.writer;
  const file = await tools.writer.open(path);
  const { bytes, isEncodingGuessed } = applyEdit(file, edit);
  if (file.bytes?.equals(bytes)) return [proof('file', `${path} already holds this text.`)];
  if (bytes.length > maxBytes)
    return [failFinally('file', `${path} would be over ${maxBytes / 2 ** 20} MB, the limit for a file.`)];

  // A secret of the home's is struck from a request on arrival, so the text would not be the one that was given.
  const checks = [
    pass('file', `${path} is inside the workspace, and can be written.`),
    checkSecrets(edit.text, tools.secrets),
  ];
  if (isProtected(file, workspace))
    checks.push({ ...review('protected paths', `It changes the protected ${path}.`), places: [{ path }] });
  if (isEncodingGuessed)
    checks.push(review('encoding', `${path} is not UTF-8. It is taken to be Windows-1252, and written as that.`));
  return checks;
}
