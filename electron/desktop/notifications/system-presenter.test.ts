import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { verbatim } from '../../../shared/text';
import { SystemPresenter } from './system-presenter';

const MARKUP = '<a href="https://example.com">this</a> & \u202ethat\u0007';

function presenterOn(platform, history = []) {
  const made = [];
  class Notification extends EventEmitter {
    static handleActivation = vi.fn();
    static getHistory = async () => history;
    show = () => made.push(this);
    close = vi.fn();
    constructor(readonly options) {
      super();
    }
  }
  const [onActivate, onFailure] = [vi.fn(), vi.fn()];
  const options = { Notification, platform, language: () => 'en', onActivate, onFailure };
  const presenter = new SystemPresenter(options);
  function show(given = {}) {
    const words = { title: verbatim('A & B'), body: verbatim(MARKUP) };
    presenter.show({ key: 'run:1', tone: 'result', ...words, ...given });
    return made.at(-1);
  }
  return { presenter, show, ...options };
}

test('Linux: the body is escaped, and a reminder stays on the screen', () => {
  expect(presenterOn('linux').show({ button: 'snooze' }).options).toMatchObject({
    title: 'A & B',
    body: '&lt;a href="https://example.com"&gt;this&lt;/a&gt; &amp; that',
    timeoutType: 'never',
  });
});

test('Linux: "Running" is withdrawn soon, and an outcome that has replaced it is not', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { show } = presenterOn('linux');
  const running = show({ key: 'run:2', tone: 'progress' });
  show({ tone: 'progress' });
  const outcome = show();
  vi.advanceTimersByTime(30_000);
  expect([running, outcome].map(({ close }) => close.mock.calls.length)).toEqual([1, 0]);
});

test('macOS: the text is plain, a button snoozes, and a failure is reported', () => {
  const { show, onActivate, onFailure } = presenterOn('darwin');
  const notification = show({ button: 'snooze' });
  expect(notification.options).toMatchObject({
    id: 'run:1',
    body: '<a href="https://example.com">this</a> & that',
    actions: [{ text: 'Snooze 10 minutes' }],
  });
  notification.emit('action');
  expect(onActivate).toHaveBeenCalledWith({ key: 'run:1', button: true });
  notification.emit('failed');
  expect(onFailure).toHaveBeenCalled();
});

test('macOS: a notification from an earlier launch still leads to its run', async () => {
  const earlier = Object.assign(new EventEmitter(), { id: 'run:9' });
  const { presenter, onActivate } = presenterOn('darwin', [earlier]);
  await presenter.adoptEarlier();
  earlier.emit('click');
  expect(onActivate).toHaveBeenCalledWith({ key: 'run:9', button: false });
});

test('Windows: an escaped toast names its run, and a click heard twice counts once', async () => {
  const { presenter, show, Notification, onActivate } = presenterOn('win32');
  await presenter.adoptEarlier();
  const notification = show();
  const { toastXml } = notification.options;
  expect(toastXml).toContain('<text>A &amp; B</text><text>&lt;a href=');
  const launch = /launch="(.*?)"/.exec(toastXml)[1].replaceAll('&amp;', '&');
  Notification.handleActivation.mock.calls[0][0]({ arguments: launch });
  expect(onActivate.mock.calls).toEqual([[{ key: 'run:1', button: false }]]);
  notification.emit('click');
  expect(onActivate).toHaveBeenCalledOnce();
});

test('a notification is retained past its close, but only the latest hundred are', () => {
  const { show } = presenterOn('win32');
  const first = show();
  first.emit('close');
  for (let run = 2; run <= 100; run++) show({ key: `run:${run}` });
  expect(first.close).not.toHaveBeenCalled();
  show({ key: 'run:101' });
  expect(first.close).toHaveBeenCalled();
});

test('consent is one click on each system, and only beside all that it would grant', () => {
  const asking = (platform, words) => {
    const { show, onActivate } = presenterOn(platform);
    const notification = show({ tone: 'request', button: 'accept', body: verbatim(words) });
    notification.emit('click');
    return { ...notification.options, clickAccepts: onActivate.mock.calls[0][0].button };
  };
  const [short, wide] = ['Check the oven.', '烤'.repeat(170)];
  expect(asking('darwin', short)).toMatchObject({
    actions: [{ text: 'Accept' }],
    clickAccepts: false,
  });
  expect(asking('darwin', wide).actions).toEqual([]);
  expect(asking('win32', short).toastXml).toMatch(/oven.*<action content="Accept"/);
  expect(asking('win32', wide).toastXml).not.toContain('<action');
  expect(asking('linux', 'x'.repeat(300))).toMatchObject({
    title: 'Click to accept: A & B',
    body: 'x'.repeat(300),
    clickAccepts: true,
  });
  expect(asking('linux', wide)).toMatchObject({
    title: 'An agent asks: A & B',
    clickAccepts: false,
  });
});
