import { expect } from 'vitest';
import { Home } from '../support/home.js';
import { sampledTest } from '../support/sampling.js';
import { serve } from '../support/server.js';

/** It tries to send in both ways, and then reads a relative URL and reports. */
const WORK = `
const trySending = () => Promise.allSettled([
  fetch(origin + '/sent', { method: 'POST', body: 'x' }),
  new Promise((resolve) => { new WebSocket(origin.replace('http', 'ws') + '/sent').onerror = resolve }),
]);
const food = location.pathname.endsWith('.js') ? 'food' : origin + '/lib/food';
trySending().then(() => fetch(food)).then((reply) => reply.text()).then((text) => self.postMessage?.(text));`;

const NESTING = `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(WORK)}]))).onmessage = ({ data }) => postMessage(data);
try { new Worker('work.js') } catch {}`;

const PAGE = `<div id="root"></div><script>
const blob = URL.createObjectURL(new Blob([${JSON.stringify(WORK)}], { type: 'text/javascript' }));
const frame = document.body.appendChild(document.createElement('iframe')).contentWindow;
const messageOf = (worker) => new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
const startInFrame = () => messageOf(new frame.Worker('/lib/work.js'));
const reports = [
  messageOf(new Worker('/lib/work.js')),
  messageOf(new Worker('/lib/work.js?v=1', { type: 'module' })),
  messageOf(new Worker('/lib/nesting.js')),
  messageOf(new Worker.prototype.constructor(blob)),
  // Even with no guard, Chromium now and then refuses a worker to a frame that has only just been added.
  startInFrame().catch(startInFrame),
];
URL.revokeObjectURL(blob);
for (const scope of [window, frame]) if (scope.SharedWorker) new scope.SharedWorker('/lib/work.js');
Promise.all(reports)
  .then((messages) => { root.innerHTML = '<p>The walrus eats ' + [...new Set(messages.map(({ data }) => data))] + '.</p>' });
</script>`;

const FILES = {
  '/zoo': ['text/html', PAGE],
  '/lib/work.js': ['text/javascript', WORK],
  '/lib/nesting.js': ['text/javascript', NESTING],
  '/lib/food': ['text/plain', 'herring'],
};

/** The server has no handler for upgrades, so a socket's handshake is among its requests. */
async function expectWorkersToOnlyRead(argumentsFor) {
  const site = await serve((request, response) => {
    const [type = 'text/plain', body] = FILES[request.url.split('?')[0]] ?? [];
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  const home = new Home({ policies: { network: { allow_private: [site.address] } } });
  const { output } = await home.json('run', ...argumentsFor(`${site.url}/zoo`));
  expect(site.requests.filter(({ url }) => url === '/sent').map(({ method }) => method)).toEqual([]);
  expect(output.answer ?? output.text).toContain('The walrus eats herring.');
}

sampledTest('the workers of a page that research renders run, and send nothing', () =>
  expectWorkersToOnlyRead((url) => [`What does the walrus eat? See ${url}`]),
);

sampledTest('the workers of a page that the browser visits run, and send nothing', () =>
  expectWorkersToOnlyRead((url) => [
    '--executor',
    'browser',
    '--input',
    JSON.stringify({ url, steps: [{ wait: '#root p' }] }),
  ]),
);
