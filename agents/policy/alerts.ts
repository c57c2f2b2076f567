/** Decides whether a run of a watch is news, and words it: the item, its old and new values, and the link. */

import { numbersIn, readingsOf } from '../../executors/shared/amounts.ts';
import type { Data, Watch } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';
import { isObject, valueAt } from '../base/values.ts';
import { describeChange, hasCondition, normalizeText, watched } from './change.ts';

const LONGEST_NAME = 200;

/** One successful run, with the watch as it was configured then. */
export interface WatchRun {
  output: Data;
  watch: Watch;
}

/** A `fault` is a watch that cannot work as it is configured. */
export interface Alert {
  kind: 'change' | 'fault';
  text: string;
}

/** What a run saw. */
interface Reading {
  value: string;
  /** The value in words, if the output has a `shown` beside its `value`. */
  shown?: string;
  item?: string;
  link?: string;
  /** Undefined if the watch has no condition. */
  isMet?: boolean;
}

/** The objects that hold the watched field, the innermost first. */
function holdersOf({ output, watch }: WatchRun): Data[] {
  const keys = watch.field?.split('.') ?? [''];
  const holders = keys.map((_, depth) => valueAt(output, keys.slice(0, depth)));
  return holders.filter(isObject).reverse();
}

function findText(holders: Data[], paths: string[]): string | undefined {
  const values = holders.flatMap((holder) => paths.map((path) => valueAt(holder, path)));
  return values.find((value): value is string => typeof value === 'string' && value !== '');
}

/** A text such as "$1,299.00" counts if it holds one number, which can be read in only one way. */
function numberIn(value: string): number | undefined {
  if (/^-?(?:\d+(?:\.\d+)?)(?:e[-+]\d+)?$/.test(value)) return Number(value);
  const [written = '', ...others] = numbersIn(value);
  const [number, otherReading] = readingsOf(written);
  const isClear = otherReading === undefined || (written.includes(',') && /[$£¥₹]/.test(value));
  if (number === undefined || others.length || !isClear) return undefined;
  return /(?:^|\s)[-−]\p{Sc}?\d/u.test(value) ? -number : number;
}

/** Undefined if the condition needs a number, and the value is none. */
function meetsCondition(value: string, watch: Watch): boolean | undefined {
  const { below = Number.POSITIVE_INFINITY, above = Number.NEGATIVE_INFINITY, equals } = watch;
  const text = normalizeText(value, watch);
  if (equals !== undefined && typeof equals !== 'number')
    return text.toLowerCase() === normalizeText(String(equals), watch).toLowerCase();
  const number = numberIn(text);
  if (number === undefined) return undefined;
  return number < below && number > above && (equals === undefined || number === equals);
}

/** What the run saw, or else a sentence that says why the watch cannot use its output. */
function readOutput(run: WatchRun): Reading | string {
  const { output, watch } = run;
  const value = watched(output, watch);
  if (value === undefined)
    return `Its output has no "${watch.field}" to watch. It has ${Object.keys(output).join(', ')}.`;
  const isMet = hasCondition(watch) ? meetsCondition(value, watch) : undefined;
  if (hasCondition(watch) && isMet === undefined)
    return `Its "${watch.field}" is not one clear number, so it cannot be compared: ${oneLine(value, LONGEST_NAME)}`;
  const holders = holdersOf(run);
  const isValueField = (watch.field ?? 'value').split('.').at(-1) === 'value';
  return {
    value,
    shown: isValueField ? findText(holders.slice(0, 1), ['shown']) : undefined,
    item: findText(holders, ['item', 'title']),
    link: findText(holders, ['url', 'source', 'citations.0.source']),
    isMet,
  };
}

/** Empty for `equals`, where the value says it all. */
function describeBounds({ below, above }: Watch): string {
  const bounds: string[] = [];
  if (above !== undefined) bounds.push(`above ${above}`);
  if (below !== undefined) bounds.push(`below ${below}`);
  return bounds.length ? `That is ${bounds.join(' and ')}.` : '';
}

/** Undefined if nothing that counts has changed. */
function describeValues(before: Reading, now: Reading, watch: Watch): string | undefined {
  const change = describeChange(before.value, now.value, watch);
  const isShown = before.shown && now.shown && before.shown !== now.shown;
  return change && isShown ? `Was: ${before.shown}\nNow: ${now.shown}` : change;
}

function writeAlert({ item, shown, value, link }: Reading, change: string | undefined, watch: Watch): string {
  const values = change ?? `Now: ${shown ?? oneLine(value, LONGEST_NAME)}`;
  const parts = [item && oneLine(item, LONGEST_NAME), values, describeBounds(watch), link];
  const hasParagraphs = values.includes('\n\n');
  return parts.filter(Boolean).join(hasParagraphs ? '\n\n' : '\n');
}

const isSameCondition = (one: Watch, other: Watch): boolean =>
  one.field === other.field && one.below === other.below && one.above === other.above && one.equals === other.equals;

/**
 * Undefined if there is nothing to tell. With a condition, the owner hears when it has become true, and of each change
 * while it is. They hear of a fault once, until a run is without it.
 */
export function alertFor(run: WatchRun, previous: WatchRun | undefined): Alert | undefined {
  const { watch } = run;
  const now = readOutput(run);
  const earlier = previous && readOutput({ output: previous.output, watch });
  const wasSameWatch = previous !== undefined && isSameCondition(previous.watch, watch);
  if (typeof now === 'string')
    return typeof earlier === 'string' && wasSameWatch ? undefined : { kind: 'fault', text: now };
  if (now.isMet === false) return undefined;

  const before = typeof earlier === 'string' ? { value: '' } : earlier;
  const change = before && describeValues(before, now, watch);
  const isNewlyMet = now.isMet && !wasSameWatch;
  if (!change && !isNewlyMet) return undefined;
  return { kind: 'change', text: writeAlert(now, change, watch) };
}
