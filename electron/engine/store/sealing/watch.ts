import { MINUTE, SECOND } from '../../../../shared/time';
import type { Stores } from '../stores';

export const SECRETS_NOTICE = 'secrets:';
/** At login the keychain may come up a little after Belfry, which is nothing to tell of. */
const GRACE_MS = 10 * SECOND;
/** Asking again brings the prompt back. */
const AFTER_DECLINE_MS = 15 * MINUTE;

/**
 * Keeps trying to open and seal the secrets for as long as something is in the way, and has the
 * user told meanwhile. With nothing in the way it holds no timer.
 */
export function watchSecrets(
  stores: Pick<Stores, 'secrets' | 'notices' | 'log'>,
  stopping: AbortSignal,
): void {
  const { secrets, notices, log } = stores;
  const started = performance.now();
  let retry: NodeJS.Timeout | undefined;

  const attend = (): void =>
    void secrets.attend().catch((error: unknown) => log.error('sealing the secrets', error));

  function tell(): void {
    const { trouble, keychain } = secrets.status();
    const isEarly = performance.now() - started < GRACE_MS - SECOND;
    if (trouble?.kind === 'locked' && keychain !== 'unasked' && keychain !== 'open' && isEarly)
      return;
    for (const kind of ['locked', 'clear', 'held'])
      if (kind !== trouble?.kind) notices.clear(SECRETS_NOTICE + kind);
    if (!trouble) return;
    const { kind, title, advice: body } = trouble;
    const id = SECRETS_NOTICE + kind;
    const isOutdated = notices.all().some((each) => each.id === id && each.body.en !== body.en);
    if (isOutdated) notices.clear(id);
    notices.raise({ id, kind: 'storage', title, body });
  }

  function planRetry(): void {
    clearTimeout(retry);
    const { trouble, keychain } = secrets.status();
    // Only a new start can bring another key of the user's.
    if (!trouble || (trouble.kind === 'locked' && keychain === 'unasked')) return;
    const longest = trouble.kind === 'locked' && keychain !== 'open' ? MINUTE : 10 * MINUTE;
    const paced = Math.min(SECOND + (performance.now() - started) / 4, longest);
    retry = setTimeout(attend, keychain === 'declined' ? AFTER_DECLINE_MS : paced).unref();
  }

  secrets.on('change', tell).on('change', planRetry);
  attend();
  const grace = secrets.status().trouble ? setTimeout(tell, GRACE_MS).unref() : undefined;
  stopping.addEventListener('abort', () => {
    secrets.off('change', tell).off('change', planRetry);
    [retry, grace].forEach(clearTimeout);
  });
}
