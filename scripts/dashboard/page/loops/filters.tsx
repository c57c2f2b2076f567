/** The search field and the filters. Each is kept in the address, under the name that `loop list` gives it. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ChoiceName, PageOfLoops } from '../../lists/shapes.ts';
import { localTime } from '../shared/format.ts';
import { setQuery } from '../shared/router.ts';
import { useSettings } from '../shared/settings.ts';

const TYPING_PAUSE_MS = 250;
const ISO_INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

const CHOICE_LABELS: [ChoiceName, string][] = [
  ['status', 'Status'],
  ['grade', 'Grade'],
  ['executor', 'Executor'],
  ['workspace', 'Workspace'],
  ['schedule', 'Schedule'],
];

const setFilter = (name: string, value: string, replace = false): void =>
  setQuery({ [name]: value, page: undefined }, { replace });

function SearchField({ value }: { value: string }): VNode {
  const [typed, setTyped] = useState(value);
  const lastSent = useRef(value);
  const timer = useRef(0);
  useLayoutEffect(() => () => clearTimeout(timer.current), []);
  useLayoutEffect(() => {
    // The address lags behind the typing, so only a change that came from elsewhere, such as Back, is taken over.
    if (value === lastSent.current) return;
    clearTimeout(timer.current);
    lastSent.current = value;
    setTyped(value);
  }, [value]);

  function send(text: string): void {
    clearTimeout(timer.current);
    if (text === lastSent.current) return;
    lastSent.current = text;
    setFilter('text', text, true);
  }

  function type(text: string): void {
    setTyped(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => send(text), TYPING_PAUSE_MS);
  }

  return (
    <input
      type="search"
      aria-label="Search"
      placeholder="Words in the id, title, request or answer"
      value={typed}
      onInput={(event) => type(event.currentTarget.value)}
      onChange={(event) => send(event.currentTarget.value)}
    />
  );
}

interface FieldProps {
  name: string;
  label: string;
  value: string;
}

function ChoiceField({ name, label, value, choices }: FieldProps & { choices: string[] }): VNode {
  // The address may hold what the list does not, such as several values.
  const options = !value || choices.includes(value) ? choices : [value, ...choices];
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => setFilter(name, event.currentTarget.value)}>
        <option value="">Any</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

/** Half a time is seldom one, so it is sent only on Enter or on leaving the field. */
function TimeField({ name, label, value, example }: FieldProps & { example: string }): VNode {
  const { zone } = useSettings();
  const isInstant = ISO_INSTANT.test(value) && !Number.isNaN(Date.parse(value));
  const shown = isInstant ? localTime(value, zone) : value;
  const [typed, setTyped] = useState(shown);
  useLayoutEffect(() => setTyped(shown), [shown]);
  return (
    <label>
      <span>{label}</span>
      <input
        placeholder={example}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => setFilter(name, event.currentTarget.value.trim())}
      />
    </label>
  );
}

export function FilterBar({ query, choices }: { query: URLSearchParams; choices?: PageOfLoops['choices'] }): VNode {
  const valueFor = (name: string): string => query.get(name) ?? '';
  const isOffered = ([name]: [ChoiceName, string]): boolean =>
    name !== 'schedule' || Boolean(choices?.schedule.length || valueFor(name));
  return (
    <search>
      <div class="loops-search">
        <SearchField value={valueFor('text')} />
        <a href="#/loops">Clear all</a>
      </div>
      <div class="loops-fields">
        {CHOICE_LABELS.filter(isOffered).map(([name, label]) => (
          <ChoiceField key={name} name={name} label={label} value={valueFor(name)} choices={choices?.[name] ?? []} />
        ))}
        <TimeField name="since" label="Since" value={valueFor('since')} example="monday, 12h" />
        <TimeField name="until" label="Until" value={valueFor('until')} example="yesterday" />
      </div>
    </search>
  );
}
