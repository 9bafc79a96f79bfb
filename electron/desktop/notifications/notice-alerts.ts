import type { Notice } from '../../../shared/notice';
import { noticeIdOf } from '../../../shared/proposal-notice';
import type { Engine } from '../../engine/engine';
import { alertForNotice, alertForProposal, keyOfNotice } from './alerts';
import type { Notifier } from './notifier';

/** A notice's notification is owed until it has been shown, and lasts as long as the notice does. */
export function followNotices(
  {
    events,
    notices,
    proposals,
    settings,
  }: Pick<Engine, 'events' | 'notices' | 'proposals' | 'settings'>,
  notifier: Notifier,
): void {
  const told = new Set<string>();
  function tell(notice: Notice): void {
    told.add(notice.id);
    const asked =
      notice.kind === 'proposal' &&
      settings.current.answersInNotifications &&
      proposals.values().find((each) => noticeIdOf(each) === notice.id);
    const alert = (asked && alertForProposal(asked)) || alertForNotice(notice);
    notifier.tell({ ...alert, onDone: () => notices.markAnnounced(notice.id) });
  }

  events.on('notice', tell);
  events.on('changed', () => {
    const standing = new Set(notices.all().map(({ id }) => id));
    for (const id of told) {
      if (standing.has(id)) continue;
      told.delete(id);
      notifier.retract(keyOfNotice(id));
    }
  });
  notices.unannounced().forEach(tell);
}
