import { DAY, HOUR } from '../../../../shared/time';
import { VERSION } from '../../../../shared/version';
import type { JobQueue } from '../../jobs/queue';
import type { Stores } from '../../store/stores';
import type { ProxySources } from '../channels/proxy';
import { releaseWords } from './messages';

const NOTICE = 'release:';
/** On GitHub, as `owner/name`. The build fills it in, and only the workflow's knows it. */
const REPOSITORY = process.env.BUILT_FROM_REPOSITORY;

type Parts = Pick<Stores, 'settings' | 'notices' | 'events' | 'log'> &
  ProxySources & { jobs: JobQueue };

/** Tells of each newer release once, if the user has asked for that. It downloads nothing. */
export function watchReleases(parts: Parts, signal: AbortSignal): void {
  const { settings, notices, events, jobs, env, log } = parts;
  const isWanted = (): boolean => settings.current.checkForUpdates && !signal.aborted;
  let answeredAt = -Infinity;

  async function look(now: number): Promise<void> {
    if (!isWanted() || Math.abs(now - answeredAt) < DAY) return;
    const feed =
      env.BELFRY_RELEASES_URL ||
      (REPOSITORY && `https://api.github.com/repos/${REPOSITORY}/releases/latest`);
    if (!feed)
      return notices.raise({ id: `${NOTICE}none`, kind: 'system', ...releaseWords.noFeed });

    const { latestRelease, isNewer } = await import('./latest');
    const { version, url } = await latestRelease(new URL(feed), parts, signal);
    if (!isWanted()) return;
    answeredAt = now;
    if (!isNewer(version, VERSION)) return notices.clearStartingWith(NOTICE);
    const id = NOTICE + version;
    for (const other of notices.all())
      if (other.id.startsWith(NOTICE) && other.id !== id) notices.clear(other.id);
    notices.raise({ id, kind: 'release', url, ...releaseWords.newer(version, VERSION) });
  }

  // Being offline is nothing to tell the user, so the next hour tries again.
  const lookNow = jobs.every('looking for a release', HOUR, (now) =>
    look(now).catch((error: unknown) => log.told('looking for a release', error)),
  );
  events.on('settings', (now, before) => {
    if (now.checkForUpdates === before.checkForUpdates) return;
    answeredAt = -Infinity;
    if (now.checkForUpdates) lookNow();
    else notices.clearStartingWith(NOTICE);
  });
}
