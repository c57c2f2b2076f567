/** Spreads the drawing of many rows over many tasks, so that the page goes on answering meanwhile. */

import { useLayoutEffect, useState } from 'preact/hooks';

const ROWS_PER_TASK = 600;

interface Waiter {
  rows: number;
  draw(): void;
}

const waiters = new Set<Waiter>();
let isScheduled = false;

function drawSome(): void {
  let rows = 0;
  for (const waiter of waiters) {
    if (rows >= ROWS_PER_TASK) break;
    rows += waiter.rows;
    waiters.delete(waiter);
    waiter.draw();
  }
  isScheduled = waiters.size > 0;
  if (isScheduled) setTimeout(drawSome);
}

/** False until it is the turn of this many rows to be drawn. */
export function useTurn(rows: number): boolean {
  const [hasTurn, setHasTurn] = useState(false);
  useLayoutEffect(() => {
    const waiter = { rows, draw: () => setHasTurn(true) };
    waiters.add(waiter);
    if (!isScheduled) setTimeout(drawSome);
    isScheduled = true;
    return () => void waiters.delete(waiter);
  }, [rows]);
  return hasTurn;
}
