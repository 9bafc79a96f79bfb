import { app, Notification, powerMonitor } from 'electron';
import type { Engine } from '../../engine/engine';
import { APP_ICON } from '../assets';
import type { Desktop } from '../desktop';
import { alertMessages } from '../messages';
import { keyOfNotice, proposalOfKey, runOfKey } from './alerts';
import { SNOOZE_MINUTES, type Activation } from './format';
import { followNotices } from './notice-alerts';
import { Notifier } from './notifier';
import { quietUntil } from './quiet-hours';
import { followRuns, type RunAlertParts } from './run-alerts';
import { SystemPresenter } from './system-presenter';

/** Connects the engine's runs and notices to the system's notifications. */
export function setUpNotifications(
  desktop: Desktop,
  engine: RunAlertParts & Pick<Engine, 'notices' | 'proposals'>,
): void {
  const { events, settings, notices, log } = desktop.engine;

  async function activate({ key, button }: Activation): Promise<void> {
    const accepted = button && proposalOfKey(key);
    if (accepted) return void (await desktop.engine.call('proposals.accept', { id: accepted }));
    const id = runOfKey(key);
    const notice = notices.all().find((each) => keyOfNotice(each.id) === key);
    if (button && notice?.taskId) await desktop.engine.call('tasks.remove', { id: notice.taskId });
    else if (notice?.runId) desktop.window.show({ view: 'reviews', runId: notice.runId });
    else if (id === null) desktop.window.show({ view: 'inbox' });
    else if (button) await desktop.engine.call('runs.snooze', { id, seconds: SNOOZE_MINUTES * 60 });
    else await desktop.opener.openResult(id);
  }

  const presenter = new SystemPresenter({
    Notification,
    platform: process.platform,
    icon: APP_ICON,
    language: () => desktop.language,
    onActivate: (activation) => desktop.attempt(() => activate(activation)),
    onFailure: () =>
      notices.raise({
        id: 'notifications-failed',
        kind: 'system',
        title: alertMessages.failedTitle,
        body: alertMessages.failedBody,
      }),
  });
  presenter.adoptEarlier().catch((error) => log.error('adopting notifications', error));

  const notifier = new Notifier(presenter, (now) =>
    quietUntil(settings.current.quietHours, now, 'system'),
  );
  followRuns(engine, notifier);
  events.on('settings', () => notifier.release());
  powerMonitor.on('resume', () => notifier.release());
  app.on('before-quit', () => notifier.withdrawUnfinished());
  followNotices(engine, notifier);
}
