/** A labelled total may be of amounts that the table shows rounded. Any other must be right to the cent. */
const LABELLED_TOLERANCE = 0.001;
const CENT = 0.011;
/** A sum of round numbers is met by chance. One that takes this many of its numbers' common steps seldom is. */
const MANY_STEPS = 100;

const greatestCommonDivisor = (a: number, b: number): number => (b ? greatestCommonDivisor(b, a % b) : a);

/** Some numbers of a column, which another may be the total of. */
export class Run {
  count = 0;
  private sum = 0;
  private negativeCount = 0;
  /** In cents: the largest amount of which each number is a multiple. */
  private step = 0;

  static of(values: (number | undefined)[]): Run {
    const run = new Run();
    for (const value of values) {
      if (value !== undefined) run.add(value);
    }
    return run;
  }

  /** As for 101, 202 and 55, and not for 50, 25 and 75. */
  get isUneven(): boolean {
    return Math.abs(100 * this.sum) >= MANY_STEPS * (this.step || 1);
  }

  /** A sum of both signs goes up and down, and so passes the same numbers again and again. */
  get hasOneSign(): boolean {
    return this.negativeCount === 0 || this.negativeCount === this.count;
  }

  add(value: number): void {
    this.count++;
    if (value < 0) this.negativeCount++;
    this.sum += value;
    this.step = greatestCommonDivisor(Math.abs(Math.round(100 * value)), this.step);
  }

  addsUpTo(value: number): boolean {
    // Among very small numbers, any would be within a cent.
    return this.sum !== 0 && Math.abs(value - this.sum) < CENT * Math.min(1, Math.abs(this.sum));
  }

  isNear(value: number): boolean {
    return this.sum !== 0 && Math.abs(value - this.sum) <= LABELLED_TOLERANCE * Math.abs(this.sum);
  }
}
