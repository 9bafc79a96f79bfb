// Whether the user's DSH has the bridge: their choice, and what each start does about it.
import { bridgeWords } from '../../../../shared/messages/bridge';
import { Refusal } from '../../../../shared/refusal';
import type { Stores } from '../../store/stores';
import { usersDshHome, type HomeSources } from '../home';
import { usesRemoteHost } from '../link/candidates';
import { readRecord } from '../supervision/record';
import { askForDshHome } from '../supervision/user-setup';
import { installBridge, removeBridge, updateBridge } from './install';
import { profilesWithPackage } from './package';

export type BridgeParts = HomeSources & Pick<Stores, 'settings' | 'notices' | 'log'>;

const FAILED = 'bridge-failed';

export async function chooseBridge(parts: BridgeParts, wanted: boolean): Promise<void> {
  const { ledger, settings, notices } = parts;
  // First, so that a refusal holds at once, and a start after a failure here tries again.
  const bridge = wanted ? 'yes' : 'no';
  if (settings.current.bridge !== bridge) settings.update({ bridge });
  const home = await askForDshHome(parts);
  await (wanted ? installBridge(home) : removeBridge(home, readRecord(ledger) !== null));
  notices.clear(FAILED);
}

/**
 * Updates the bridge, and installs it for a user who has not declined it. `willAsk`: a first-run
 * page is about to offer it. True if it was installed unasked, which the caller must say.
 */
export async function keepBridge(parts: BridgeParts, willAsk: boolean): Promise<boolean> {
  const { settings, notices, log } = parts;
  const { bridge } = settings.current;
  try {
    const home = usersDshHome(parts);
    updateBridge(home);
    if (bridge === 'yes' || profilesWithPackage(home).length > 0)
      await chooseBridge(parts, bridge !== 'no');
    else if (bridge === 'ask' && !willAsk && !usesRemoteHost(parts)) {
      await chooseBridge(parts, true);
      return true;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) log.error('installing the bridge', error);
    else
      notices.raise({
        id: FAILED,
        kind: 'host',
        title: bridgeWords.failed,
        body: error.problem.message,
      });
  }
  return false;
}
