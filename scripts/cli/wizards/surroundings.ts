/** What a message from a phone cannot say by itself: which folder it is about, and the sender's time zone. */

import { LoopError } from '../../../agents/api/basics.ts';
import type { Settings } from '../../../agents/api/home.ts';
import { resolveWorkspace, setConfig } from '../../../agents/api/setup.ts';
import { ask } from '../ask.ts';
import type { Say } from '../command.ts';

const REGIONS = ['Europe', 'America', 'Asia', 'Africa', 'Australia', 'Pacific', 'Atlantic', 'Indian'];

function knownZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** By its name, or by the city in its name. Abbreviations are not taken: to `Intl`, BST is in Bangladesh. */
export function findZone(words: string): string | undefined {
  const name = words.normalize('NFD').replace(/\p{M}/gu, '').replace(/\s+/g, '_');
  if (name.includes('/') || /^(utc|gmt)$/i.test(name)) return knownZone(name);
  return REGIONS.map((region) => knownZone(`${region}/${name}`)).find(Boolean);
}

/** Undefined if the user gives none. */
async function askForFolder(settings: Settings, say: Say): Promise<string | undefined> {
  for (;;) {
    const answer = await ask('Which folder are your messages about, such as your notes? [none]');
    if (!answer) return undefined;
    try {
      // A terminal puts quotes around a folder that is dragged into it.
      return resolveWorkspace(settings, answer.replace(/^(['"])(.+)\1$/, '$2'), process.cwd());
    } catch (error) {
      if (!(error instanceof LoopError)) throw error;
      say(`${error.message} ${error.hint}`);
    }
  }
}

async function askForZone(say: Say): Promise<string> {
  const machines = knownZone(new Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC';
  for (;;) {
    const answer = await ask(`What is your time zone, or its main city? [${machines}]`);
    const zone = answer ? findZone(answer) : machines;
    if (zone) return zone;
    say(`No time zone is named after "${answer}". Give one such as Europe/Berlin, New York or UTC.`);
  }
}

/** Asks only for what is not set yet. Returns notes for the user. */
export async function setUpSurroundings(settings: Settings, say: Say): Promise<string[]> {
  const { home, config } = settings;
  const notes: string[] = [];
  if (!config.loops.default_workspace) {
    const folder = await askForFolder(settings, say);
    if (folder) await setConfig(home, 'loops', ['default_workspace'], folder);
    const withoutFolder = 'Messages have no folder, so they cannot be about files. Run this again to give one.';
    notes.push(folder ? `Messages are about ${folder}.` : withoutFolder);
  }
  if (!settings.zone) {
    const zone = await askForZone(say);
    await setConfig(home, 'policies', ['timezone'], zone);
    notes.push(`Times are in ${zone}.`);
  }
  return notes;
}
