import { randomUUID } from 'node:crypto';
import { storageMessages } from '../../../shared/messages/storage';
import type { Proposal } from '../../../shared/proposal';
import type { Listener } from './api-address';
import { Events } from './events';
import { retellOfSetAside, tellOfFault, tellOfSetAside } from './faults';
import { lockFolder } from './folder-lock';
import { Ledger } from './ledger';
import { Log } from './log';
import { Notices, type Tell } from './notices';
import { provenanceOf, type Provenance } from './provenance';
import { finishRestore } from './backup/swap';
import type { KeySources } from './sealing/data-keys';
import { Secrets } from './secrets';
import { SettingsStore } from './settings-store';
import type { Shelf } from './shelf';
import { storageRefusal } from './storage-errors';
import { storedProposalSchema, withTaskVersion } from './task-format';
import { TaskStore } from './task-store';
import { Tokens } from './tokens';

/** Everything in one data folder, and the events that tell of changes to it. */
export interface Stores {
  readonly home: string;
  readonly tasks: TaskStore;
  readonly settings: SettingsStore;
  readonly secrets: Secrets;
  readonly tokens: Tokens;
  readonly listener: Listener;
  readonly ledger: Ledger;
  readonly provenance: Provenance;
  readonly notices: Notices;
  readonly proposals: Shelf<Proposal>;
  readonly events: Events;
  readonly log: Log;
}

/** Throws a refusal if the folder is in use, unwritable, newer, or damaged beyond repair. */
export function openStores(home: string, keys?: KeySources): Stores & { close(): void } {
  let unlock: (() => void) | undefined;
  try {
    const release = (unlock = lockFolder(home));
    finishRestore(home);
    const stores = load(home, keys);
    return {
      ...stores,
      close() {
        stores.secrets.close();
        stores.ledger.close();
        release();
      },
    };
  } catch (error) {
    unlock?.();
    throw storageRefusal(error, home) ?? error;
  }
}

function load(home: string, keys?: KeySources): Stores {
  const log = new Log(home, (error) => tellOfFault(notices, home, error));
  const events = new Events((error) => log.error('in a listener', error));
  let replacedLedger: string | undefined;
  const ledger = new Ledger(
    home,
    (aside) => (replacedLedger = aside),
    (run) => events.touch(run),
  );
  let notices: Notices;
  const tell: Tell = (title, body) =>
    notices.raise({ id: `repair:${randomUUID()}`, kind: 'storage', title, body });

  try {
    notices = new Notices(ledger, events, log);
    if (replacedLedger)
      tell(storageMessages.ledgerReplacedTitle, storageMessages.ledgerReplaced(replacedLedger));
    const tasks = new TaskStore(home, tell, {
      saved(ids) {
        events.emit('tasks-saved', ids);
        events.touch('tasks');
      },
      setAside(task) {
        tellOfSetAside(notices, task, String(task.entry.id));
        events.touch('tasks');
      },
    });
    retellOfSetAside(notices, tasks.allSetAside());
    const settings = new SettingsStore(home, tell, (current, before) => {
      events.emit('settings', current, before);
      events.touch('tasks');
    });
    ledger.finishMigrating(settings.current.prices);
    const secrets = new Secrets(home, tell, keys);
    const tokens = new Tokens(home, tell, log);
    const provenance = provenanceOf(ledger, Date.now(), () => {
      // The ledger is made before any task is, so tasks without one have lost it.
      if (!replacedLedger && tasks.all().length > 0)
        tell(storageMessages.ledgerLostTitle, storageMessages.ledgerLost);
    });
    const proposals = ledger.shelf('proposals', storedProposalSchema, withTaskVersion);
    return {
      home,
      tasks,
      settings,
      secrets,
      tokens,
      listener: {},
      ledger,
      provenance,
      notices,
      proposals,
      events,
      log,
    };
  } catch (error) {
    ledger.close();
    throw error;
  }
}
