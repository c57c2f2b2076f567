import type { Clock } from '../base/clock.ts';
import type { Env } from '../base/programs.ts';
import type { Channel } from './channel.ts';
import { createTelegram } from './telegram/index.ts';

/** Every process loads each of these, so they stay small and import their libraries on first use. */
const CHANNELS = [createTelegram] as const;

/** A home always has at least one channel, though it may not be set up. */
export type Channels = [Channel, ...Channel[]];

export function createChannels(env: Env, clock: Clock): Channels {
  const [first, ...others] = CHANNELS;
  return [first(env, clock), ...others.map((create: typeof first) => create(env, clock))];
}

export const reachesOwner = ({ isSetUp, owners }: Channel): boolean => isSetUp && owners.length > 0;

/** The one that notices and messages go by. If none reaches the owner, it is the one to have them set up. */
export const mainChannel = (channels: Channels): Channel =>
  channels.find(reachesOwner) ?? channels.find(({ isSetUp }) => isSetUp) ?? channels[0];
