import type { HostReminder } from '../../../../shared/host';
import type { Host } from '../host';
import type { LogEvent } from './log/events';
import type { LogPage } from './log/pages';
import type { Job, Session } from './replies';
import type { HostRequest, Verdict } from './requests';

/** The calls that differ between the dialects only in spelling. */
export type CommonCall =
  | 'session/cancel'
  | 'session/create'
  | 'session/rename'
  | 'session/selectModel'
  | 'session/updateQueue'
  | 'workspace/archiveSession'
  | 'workspace/create'
  | 'workspace/delete'
  | 'workspace/unarchiveSession';

export type Listing = 'workspaces' | 'sessions' | 'presets' | 'models' | 'settings';

/** A subagent's log is found only with the rest of its row in the list of sessions. */
export type SessionRef = Pick<Session, 'sessionId'> & Partial<Session>;

export interface PromptRequest {
  sessionId: string;
  mode: 'queue' | 'steer';
  content: { type: 'text'; text: string }[];
  clientTimeZone?: string;
}

/** All that differs between DSH's two APIs. Replies that both share a form for are left raw. */
export interface Dialect {
  readonly name: Host['dialect'];
  /** Whether a session's log names every subagent that it makes. */
  readonly logsSubagents: boolean;
  call(name: CommonCall, request: object): Promise<unknown>;
  list(listing: Listing): Promise<unknown>;
  replaceSettings(edit: {
    ns: string;
    section: object;
    expectedRevision: number;
  }): Promise<unknown>;
  runCommand(sessionId: string, line: string): Promise<unknown>;
  prompt(requestId: string, request: PromptRequest): Promise<unknown>;
  /** Whether `session/create` must not be sent for this id, as it would make another session. */
  hasStarted(sessionId: string): Promise<boolean>;
  /** Makes the host load a cold session. */
  load(sessionId: string): Promise<unknown>;
  /** The newest page of a log. */
  readLog(session: SessionRef): Promise<LogPage>;
  /** The least that gives a loaded session's present state. */
  readProjections(sessionId: string): Promise<LogPage['projections']>;
  watch(sessionId: string, watcher: Watcher): Promise<Watch>;
  /** Only the log, as for a subagent. */
  followLog(session: SessionRef, watcher: Watcher): Promise<{ newest: LogPage; close(): void }>;
  /** Stops a subagent's turn, which wakes its parent. */
  interrupt(parentSessionId: string, childSessionId: string): Promise<unknown>;
  /** False where the host has no call for it. */
  stopJob(sessionId: string, jobId: string): Promise<boolean>;
  reminders(endedToo: boolean): Promise<HostReminder[]>;
  deleteReminder(reminder: HostReminder): Promise<void>;
}

export interface Watcher {
  /** Every event after `Watch.newest`, in order. Some from that page may come too. */
  onEvent(event: LogEvent): void;
  /** The model is streaming, on a host that does not log each chunk. */
  onProgress(time: number): void;
  /** The requests or the jobs have changed. */
  onChange(): void;
}

/** A live view of one session. */
export interface Watch {
  readonly newest: LogPage;
  /** Whether the host is known to have the session in memory. */
  readonly loaded: boolean;
  requests(): HostRequest[];
  jobs(): Job[];
  /** False if the request is no longer pending. */
  answer(request: HostRequest, verdict: Verdict): Promise<boolean>;
  close(): void;
}
