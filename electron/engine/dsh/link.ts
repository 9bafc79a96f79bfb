import type { HostStatus } from '../../../shared/host';
import type { Host } from './host';

/** The way to the user's DSH: finding it, logging in, reconnecting, and starting it if allowed. */
export interface HostLink {
  readonly status: HostStatus;
  /** The live connection, if there is one. */
  readonly host: Host | null;
  /**
   * Resolves once a host answers. While anyone waits here the link tries hard, and starts DSH if
   * the user has agreed to that. Rejects only when `signal` aborts.
   */
  whenConnected(signal: AbortSignal): Promise<Host>;
  /** One attempt now, without starting anything. Throws an `unavailable` refusal. */
  require(): Promise<Host>;
  /** Moves to a pasted address and keeps it, or changes nothing and throws. Null: look for one. */
  connect(pasted: string | null): Promise<void>;
  /** Drops the pasted address, and leaves its host. */
  forget(): Promise<void>;
  /** Starts DSH, whatever the setting, unless a host answers. Throws an `unavailable` refusal. */
  start(): Promise<void>;
  /** The login cookie for a window that shows DSH's page. Null where the host needs none. */
  cookie(): { name: string; value: string } | null;
  /** Also stops a host that Belfry started, unless it is in use. */
  close(): Promise<void>;
}
