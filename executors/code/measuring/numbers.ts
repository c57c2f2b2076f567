/** Reads a measurement from what a command prints. */

export interface Measurement {
  value: number;
  /** As it was printed. */
  unit: string;
  /** Two values can be compared only if this is the same. */
  dimension: string;
}

type Scale = [units: string, factor: number];

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** Times become milliseconds and sizes bytes, since a tool may print 950ms in one run and 1.2s in the next. */
const TIMES: Scale[] = [
  ['ns nsec', 1e-6],
  ['us µs μs usec', 1e-3],
  ['ms msec millisecond milliseconds', 1],
  ['s sec secs second seconds', 1000],
  ['min mins minute minutes', MINUTE],
  ['h hr hrs hour hours', HOUR],
  ['d day days', 24 * HOUR],
];

const SIZES: Scale[] = [
  ['B byte bytes', 1],
  ['k kB KB kb', 1e3],
  ['MB mb', 1e6],
  ['GB gb', 1e9],
  ['TB', 1e12],
  ['K KiB', 2 ** 10],
  ['M MiB', 2 ** 20],
  ['G GiB', 2 ** 30],
  ['T TiB', 2 ** 40],
];

const factorsOf = (scales: Scale[]): Map<string, number> =>
  new Map(scales.flatMap(([units, factor]) => units.split(' ').map((unit) => [unit, factor] as const)));

const TIME_FACTORS = factorsOf(TIMES);
const SIZE_FACTORS = factorsOf(SIZES);

const DIGITS = String.raw`-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?`;
/** What comes before the last part of 1:05.30. */
const CLOCK = String.raw`(?:\d+:){1,2}(?=[0-5]\d(?!\d))`;
/** In `p99 over 5m 120 ms` the two are written in different styles, and so are not one time. */
const SEPARATE_TIME = String.raw`(?<=\dm )[\d.]+ \p{L}s\b`;
/** What comes before the last part of 1m2.5s, 1h5m or 1 min 5 sec. A lone `m` is taken for minutes only there. */
const LARGER_TIMES = String.raw`(?:\d+ ?(?:d|days?|h|hrs?|hours?|m|mins?|minutes?),? ?)+(?!${SEPARATE_TIME})(?=[\d.]+ ?(?:m|${[...TIME_FACTORS.keys()].join('|')})\b)`;
/** As in 1.2k requests. */
const MULTIPLIER = String.raw`[kKMGT](?= \p{L}+(?![\p{L}\d_]|[.-]\w))`;
/** A word, or a rate such as MB/s. A file's name is no unit. */
const UNIT = String.raw` ?(?<word>\p{L}+)(?<per>/\p{L}+)?(?![\p{L}\d_]|[./-]\w)`;

/** The digit in a name such as bundle2.js is no number. */
const MEASUREMENT = new RegExp(
  String.raw`(?<![\w./-])(?:(?<clock>${CLOCK})|(?<larger>${LARGER_TIMES}))?(?<digits>${DIGITS})(?<multiplier>${MULTIPLIER})?(?:${UNIT})?`,
  'gu',
);

/** A size has no dimension, since `du -h` prints a small one as a bare number. Other words count in the singular. */
function scaleOf(word: string): { factor: number; dimension: string } {
  const time = TIME_FACTORS.get(word);
  if (time) return { factor: time, dimension: 'time' };
  const size = SIZE_FACTORS.get(word);
  if (size) return { factor: size, dimension: '' };
  return { factor: 1, dimension: word.replace(/(?<=..)(?:ies|[esy])+$/, '') };
}

const millisecondsIn = (unit: string): number => (unit === 'm' ? MINUTE : (TIME_FACTORS.get(unit) ?? 1000));

/** The last part of a clock is seconds, unless it has two parts and says that it counts hours, as Maven's 01:05 h does. */
function readClock(clock: string, last: number, word: string): number {
  const parts = clock.split(':').filter(Boolean).map(Number);
  const total = [...parts, last].reduce((sum, part) => sum * 60 + part);
  const endsInMinutes = parts.length === 1 && TIME_FACTORS.get(word) === HOUR;
  return total * (endsInMinutes ? MINUTE : 1000);
}

function sumTimes(larger: string): number {
  const parts = [...larger.matchAll(/(\d+) ?([a-z]+)/g)];
  return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * millisecondsIn(unit), 0);
}

function readAmount(parts: Record<string, string | undefined>): { value: number; dimension: string } {
  const { clock, larger, digits, multiplier = '', word = '' } = parts;
  const number = Number(digits?.replaceAll(',', ''));
  if (clock) return { value: readClock(clock, number, word), dimension: 'time' };
  if (larger) return { value: sumTimes(larger) + number * millisecondsIn(word), dimension: 'time' };
  const { factor, dimension } = scaleOf(word);
  return { value: number * (SIZE_FACTORS.get(multiplier) ?? 1) * factor, dimension };
}

export function lastMeasurementIn(text: string): Measurement | undefined {
  const parts = [...text.matchAll(MEASUREMENT)].at(-1)?.groups ?? {};
  const { value, dimension } = readAmount(parts);
  if (!Number.isFinite(value)) return undefined;
  const { word = '', per = '' } = parts;
  return { value: Number(value.toPrecision(15)), unit: word + per, dimension: dimension + per };
}

/** Undefined if all of these can be compared. */
export function describeMixedUnits([first, ...others]: Measurement[]): string | undefined {
  const odd = others.find(({ dimension }) => dimension !== first?.dimension);
  if (!first || !odd) return undefined;
  const [one, other] = [first, odd].map(({ unit }) => (unit ? `"${unit}"` : 'no unit'));
  return `Its numbers cannot be compared: one has ${one} and another ${other}. Have it print one unit, or none.`;
}
