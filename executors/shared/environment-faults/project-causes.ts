/** Finds the cause of a failure by setting its output beside what the project has and declares. */
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parsePackageJson } from '../ecosystems/package-json.ts';
import type { ProjectCheckout } from '../set-up/index.ts';
import type { CommandResult } from '../trial.ts';
import { findCertainCause, findLikelyCauses, firstCapture, hasFailedAssertion } from './causes.ts';
import { AFTER_SET_UP, missingPythonPackage } from './signs.ts';
import type { Cause } from './types.ts';
import { needsVersion } from './versions.ts';

const NO_PYTHON_MODULE = /ModuleNotFoundError: No module named '(\w+)'/;
const NO_NODE_PACKAGE = /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/;
const NOT_THERE =
  /no such|not (be )?found|cannot (find|open)|can't open|couldn't read|does not (exist|contain)|ENOENT|missing/i;
const PYTHON_MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|tox\.ini|Pipfile|[^/]*requirements[^/]*\.txt|requirements\/[^/]+)$/;
const LACKS_IN_NODE =
  /No such built-in module|bad option: --|ERR_UNKNOWN_FILE_EXTENSION|\b(Object|Array|Promise|Map|Iterator|RegExp)\.\w+ is not a function/;
const LOCAL_SETTINGS = /(?<![\w.])\.env(?:\.\w+){0,3}(?![\w/])/g;
const LARGEST_MANIFEST = 200_000;

/** Whether a missing thing is the project's own, or is what its tests are for, or is named in the request. */
function isAgentsToProvide(subject: string, { contents }: ProjectCheckout, request: string): boolean {
  const stem = posix.basename(subject).replace(/^\./, '').replace(/\..*/, '').toLowerCase();
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\w+-]+/g) ?? [];
  const names = [stem, `test_${stem}`, `${stem}_test`];
  const texts = [request, ...contents.files.keys()];
  return texts.some((text) => wordsOf(text).some((word) => names.includes(word)));
}

/** A package that the project declares is missing only if set-up did not install it. Any other, the agent can add. */
function uninstalledPythonPackage({ finished }: CommandResult, checkout: ProjectCheckout): Cause | undefined {
  const name = firstCapture(NO_PYTHON_MODULE, finished.output);
  if (!name) return undefined;
  const asDeclared = new RegExp(`(^|[\\s"'])(python-|py)?${name.replaceAll('_', '[-_]')}($|[\\s"'<>=~![;])`, 'im');
  const manifests = [...checkout.contents.files.keys()].filter((path) => PYTHON_MANIFEST.test(path));
  const declared = manifests.map((path) => asDeclared.exec(String(checkout.read(path, LARGEST_MANIFEST) ?? '')));
  const found = declared.find(Boolean);
  return found ? { ...missingPythonPackage(`${found[2] ?? ''}${name}`), subject: name } : undefined;
}

function uninstalledNodePackage({ finished }: CommandResult, checkout: ProjectCheckout): Cause | undefined {
  const name = firstCapture(NO_NODE_PACKAGE, finished.output);
  const manifest = String(checkout.read(`${checkout.repository.prefix}package.json`, LARGEST_MANIFEST) ?? '');
  const isDeclared = name && new RegExp(`ependencies"[^}]*"${name.replaceAll('.', '\\.')}"\\s*:`).test(manifest);
  if (!isDeclared || checkout.steps.some(({ command }) => /\b(npm|pnpm|yarn|bun)\b/.test(command))) return undefined;
  return { message: `${name} is not installed.`, settings: [`setup: [${AFTER_SET_UP}"npm install --no-save"]`] };
}

function olderNode({ finished }: CommandResult, checkout: ProjectCheckout): Cause | undefined {
  // With a PATH of its own, the workspace may have another Node than this process.
  if (!LACKS_IN_NODE.test(finished.output) || checkout.workspace.settings.env?.PATH) return undefined;
  const read = (name: string): string =>
    String(checkout.read(checkout.repository.prefix + name, LARGEST_MANIFEST) ?? '');
  const wanted = /\d+/.exec(parsePackageJson(read('package.json')).engines?.node ?? read('.nvmrc'))?.[0];
  return Number(wanted) > Number.parseInt(process.versions.node, 10)
    ? needsVersion('Node', `${wanted} or later`)
    : undefined;
}

/** A file of local settings that the owner has, and that is not committed. */
function uncopiedSettings({ finished }: CommandResult, { workspace, cwd }: ProjectCheckout): Cause | undefined {
  const complaints = finished.output.split('\n').filter((line) => NOT_THERE.test(line));
  const names = complaints.flatMap((line) => line.match(LOCAL_SETTINGS) ?? []);
  const name = names.find((each) => existsSync(join(workspace.path, each)) && !existsSync(join(cwd, each)));
  if (!name) return undefined;
  const cure = 'The agent can read whatever is copied.';
  const copy = JSON.stringify([...workspace.settings.copy, name]);
  return { message: `It needs ${name}, which is not committed.`, cure, settings: [`copy: ${copy}`] };
}

function complainsOfFolder(output: string, folder: string): boolean {
  const escaped = folder.replace(/[^\w /-]/g, '\\$&');
  const asPath = new RegExp(`(^|[^\\w.-])${escaped}/|/${escaped}($|[^\\w.-])`);
  return output.split('\n').some((line) => NOT_THERE.test(line) && asPath.test(line));
}

export function findCause(run: CommandResult, checkout: ProjectCheckout, request: string): Cause | undefined {
  const absent = checkout.contents.missingSubmodules.find((path) => complainsOfFolder(run.finished.output, path));
  if (absent) {
    const cure = `Run \`git submodule update --init --recursive\` in ${checkout.repository.root}.`;
    return { message: `The submodule ${absent} is not checked out in your repository.`, cure };
  }
  const isOwners = ({ subject }: Cause): boolean =>
    run.stage === 'setup' || !subject || !isAgentsToProvide(subject, checkout, request);
  const finders = [uninstalledPythonPackage, uninstalledNodePackage, olderNode, uncopiedSettings];
  const lacks = hasFailedAssertion(run.finished) ? [] : finders.flatMap((find) => find(run, checkout) ?? []);
  const causes = [...findLikelyCauses(run), ...lacks];
  return findCertainCause(run.finished) ?? causes.find(isOwners);
}
