/** Times and recurrences in a request's own words, from any way in, and watches that are made in words. */

import { expect, test } from 'vitest';
import { enqueue } from '../../../agents/api/enqueue.ts';
import { addSchedule, deleteSchedule } from '../../../agents/api/schedules.ts';
import { chatting, wallTime } from '../../support/chatting.js';
import { QUESTION } from '../../support/home.js';
import { serve } from '../../support/server.js';

const CLI = { origin: { source: 'cli' } };

test('enqueue honours the time of an order, and leaves alone a time that a request is about', async () => {
  const { home } = await chatting();
  const draft = async (text, fields) => {
    const { executor, at, input } = await enqueue(home.runtime, { text, ...fields }, CLI, true);
    return [executor, at && wallTime(at), input.text];
  };
  expect(await draft('remind me to call the bank on Jan 7')).toEqual([
    'messaging',
    '2028-01-07 09:00',
    'Reminder: call the bank',
  ]);
  expect(await draft('tell team at 5pm: deploy is at 6')).toEqual(['messaging', '2027-02-10 17:00', 'deploy is at 6']);
  expect(await draft('tell team: deploy is at 6pm')).toEqual(['messaging', null, 'deploy is at 6pm']);
  expect(await draft('Tomorrow at 9, summarise the notes')).toEqual(['research', '2027-02-11 09:00', undefined]);
  expect(await draft('send me the news from https://example.com every weekday at 8')).toEqual([
    'scheduler',
    null,
    'send me the news from https://example.com',
  ]);
  for (const text of ['Every night the build fails', 'fix the job that runs every Monday', 'What is due tomorrow?'])
    expect((await draft(text)).slice(1), text).toEqual([null, undefined]);
  await expect(draft('remind me on 3/4 to pay')).rejects.toMatchObject({ code: 'bad_time' });
  await expect(draft('remind me thurz at 6 to pay')).rejects.toMatchObject({ code: 'bad_time' });
  await expect(draft('every day at 9 summarise the notes', { priority: 'high' })).rejects.toThrow(
    'cannot have priority',
  );
});

test('a configured schedule whose text says how often it runs makes no schedule of its own', async () => {
  const schedules = { pills: { cron: '0 13 * * *', loop: { text: 'remind me to take the pills every day' } } };
  const chat = await chatting({ loops: { schedules } });
  await chat.waitUntil('2027-02-10 12:30');
  expect(await chat.waitUntil('2027-02-10 13:00')).toEqual(['Reminder: take the pills every day']);
  expect(chat.schedules()).toHaveLength(1);
  await expect(deleteSchedule(chat.home.runtime, 'pills')).rejects.toMatchObject({ code: 'configured_schedule' });
  await expect(addSchedule(chat.home.runtime, QUESTION, CLI)).rejects.toThrow('neither how often');
});

test('a price watch tells of the item, both prices and the link, once, and of an outage once', async () => {
  const shop = { price: 120, status: 200 };
  const site = await serve((_, response) => {
    response.writeHead(shop.status, { 'content-type': 'text/html' });
    response.end(`<title>Steel kettle</title><h1>Steel kettle</h1><p>€${shop.price}</p>`);
  });
  const chat = await chatting({ policies: { network: { allow_private: [`127.0.0.1:${site.port}`] } } });
  const url = `${site.url}/kettle`;
  expect(await chat.say('tell me when this page’s price is under 100')).toMatch(/^Which page/);
  expect(await chat.say(url)).toMatch(/^Every hour: tell me when the price is under 100: http/);
  expect(await chat.waitUntil('2027-02-10 13:05')).toEqual([]);
  shop.price = 95;
  const [alert, more] = await chat.waitUntil('2027-02-10 14:05');
  for (const part of ['Steel kettle', '120', '95', url]) expect(alert).toContain(part);
  expect([more, await chat.waitUntil('2027-02-10 15:05')]).toEqual([undefined, []]);

  shop.status = 503;
  expect(await chat.waitUntil('2027-02-10 16:05')).toEqual([expect.stringMatching(/^Failed/)]);
  expect(await chat.waitUntil('2027-02-10 17:05')).toEqual([]);
  expect(await chat.say('stop watching the kettle')).toMatch(/^Stopped/);
});

test('the answer to “until when?” ends the pause', async () => {
  const chat = await chatting();
  await chat.tell('remind me every day at 8am to take the pills');
  expect(await chat.tell('pause the pills reminder until payday')).toBe('Until when should I pause it?');
  expect(await chat.tell('february 25')).toMatch(/^Paused until Thursday 25 February at 09:00\./);
  expect(chat.schedules().map(({ next }) => next)).toEqual(['2027-02-26T07:00:00.000Z']);
});
