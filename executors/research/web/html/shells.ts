/** Tells a page that shows its text only once its scripts have run. */
import { DomUtils } from 'htmlparser2';
import type { Element } from '../../../shared/markup/tree.ts';
import type { VisiblePage } from './visible-page.ts';

/** A page with more text than this has something to say as it is. */
const MAX_SHELL_LENGTH = 1000;
/** With less text than this, a page's own notice that it needs scripts is believed. */
const MAX_BARE_LENGTH = 200;

const MOUNT_ID = /^(root|app|application|__next|__nuxt|___gatsby|svelte|react-root|app-root|q-app|swagger-ui)$/;
const MOUNT_TAG = /^(app-root|main)$/;
const WAITING = /^(loading|please wait)\b.{0,30}$|^\S{3,20}(…|\.\.\.)$/im;
/** The word is the same in every language. */
const SCRIPTS = /javascript/i;
const ASKS_FOR_SCRIPTS = /\b(enabl|turn on|activ|aktiv|habilit|abilit|requir|need|disabled|without)/i;

function isProgram({ name, attribs }: Element): boolean {
  return name === 'script' && /^$|module|script/i.test(attribs.type ?? '');
}

/** `text` is the page's text. */
export function needsScripts(page: VisiblePage, text: string): boolean {
  const { elements } = page;
  const hasTitle = elements.some(({ name }) => name === 'title');
  const body = (hasTitle ? text.replace(/^# .*/, '') : text).trim();
  if (body.length > MAX_SHELL_LENGTH || !elements.some(isProgram)) return false;
  if (!body || WAITING.test(body)) return true;
  if (body.split('\n').some((line) => SCRIPTS.test(line) && ASKS_FOR_SCRIPTS.test(line))) return true;
  return elements.some((element) => {
    const { name, attribs } = element;
    if (name === 'noscript') return body.length < MAX_BARE_LENGTH && SCRIPTS.test(DomUtils.textContent(element));
    return (MOUNT_TAG.test(name) || MOUNT_ID.test(attribs.id ?? '')) && !page.textOf(element);
  });
}
