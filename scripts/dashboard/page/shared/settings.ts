import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { HomeSettings } from '../../shapes.ts';

/** What is used while the home's own settings cannot be read. */
export const FALLBACK_SETTINGS: HomeSettings = {
  zone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  workspaces: [],
  agents: [],
};

export const SettingsContext = createContext(FALLBACK_SETTINGS);

export const useSettings = (): HomeSettings => useContext(SettingsContext);
