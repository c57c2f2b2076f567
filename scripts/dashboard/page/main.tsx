/** The frame around every page: the menu, the state of the connection, and the page that the address names. */

import './base.css';
import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { matchPath } from '../match-path.ts';
import type { HomeSettings } from '../shapes.ts';
import { keepFocus, keepScroll } from './keep-place.ts';
import { PAGES } from './pages.ts';
import { Problem } from './shared/parts.tsx';
import { type Address, useAddress } from './shared/router.ts';
import { FALLBACK_SETTINGS, SettingsContext } from './shared/settings.ts';
import { useLive } from './shared/use-live.ts';

const NO_SUCH_PAGE = { message: 'There is no page at this address.', hint: 'Choose one from the menu.' };

const Header = ({ path }: { path: string }): VNode => (
  <header>
    <a class="brand" href="#/">
      fileloop
    </a>
    <nav aria-label="Pages">
      {PAGES.filter(({ isInMenu }) => isInMenu).map((page) => (
        <a key={page.path} href={`#${page.path}`} aria-current={page.path === path ? 'page' : undefined}>
          {page.title}
        </a>
      ))}
    </nav>
  </header>
);

/** It is made anew for each path, so nothing of one page stays on the next. A change of the query keeps it. */
function Main({ path, query }: Address): VNode {
  const main = useRef<HTMLElement>(null);
  const page = PAGES.find((each) => matchPath(each.path, path));
  useLayoutEffect(() => {
    document.title = page ? `${page.title} · fileloop` : 'fileloop';
    main.current?.focus({ preventScroll: true });
    return keepScroll();
  }, []);
  return (
    <main ref={main} tabIndex={-1}>
      {page ? (
        <page.component params={matchPath(page.path, path) ?? {}} query={query} />
      ) : (
        <Problem error={NO_SUCH_PAGE} />
      )}
    </main>
  );
}

function App(): VNode {
  const address = useAddress();
  const { data: settings, error } = useLive<HomeSettings>('settings');
  return (
    <SettingsContext.Provider value={settings ?? FALLBACK_SETTINGS}>
      <Header path={address.path} />
      <div class="connection">{error?.isDisconnected && <Problem error={error} />}</div>
      {(settings || error) && <Main key={address.path} {...address} />}
    </SettingsContext.Provider>
  );
}

keepFocus();
render(<App />, document.body);
