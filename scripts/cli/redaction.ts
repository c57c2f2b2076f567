import type { Runtime } from '../../agents/api/home.ts';
import { structureOfView } from '../../agents/api/views.ts';

/** Redacts the view's free text, and leaves its ids and times whole. A command that prints for itself must call it. */
export const redactView = <View>({ settings }: Runtime, view: View): View =>
  settings.secrets.scrub(view, structureOfView);
