/** Shelves whose keys are task ids. A task's values are deleted with it. */
export const TASK_SHELVES = [
  'cursors', // When the task is next due
  'pruned', // The instant before which its records may be gone; under '', any task's
  'check-findings', // Output of its check that no run has dealt with
  'last-answers', // The last answer that said something
  'rolling-conversations', // The conversation that it is reusing, and how worn that is
  'sidebar', // Its conversations that are not archived
  'reminder-handovers', // How far DSH has given up the reminder that it is a copy of
  'task-files', // The file that it was applied from
  'exported-files', // Digests of the Markdown files that it was last exported as
  'imported', // What its entry said when it was last imported
  'hooks', // The hash of its hook's token, the filter, and the last delivery
  'footprints', // When and how its latest runs could have written in what it watches
] as const;

export type TaskShelfName = (typeof TASK_SHELVES)[number];

/** Every shelf in the ledger. A name is stored with each value, so it never changes. */
export type ShelfName =
  | TaskShelfName
  | 'absences' // When and why the engine was not looking
  | 'boot' // The latest boot of the machine that was seen
  | 'channels' // Each channel's latest sends, its failure, and what it is still owed
  | 'default-model' // DSH's default model, while it has to be put back
  | 'hook-deliveries' // The ids of recent deliveries to hooks
  | 'jobs' // Deferred work; see jobs/queue.ts
  | 'login-shell' // The DSH_HOME that the user's shell exports
  | 'marks' // When this ledger was made or restored
  | 'notices' // What the user has been told, and whether they have seen it
  | 'proposals' // Changes by agents that await the user
  | 'receipts' // The results of recent mutations, by request id
  | 'started-host' // The DSH process that Belfry started
  | 'tunnels' // The loopback addresses at which another computer's DSH last answered
  | 'watched-folders' // The size and time of each watched file that is accounted for
  | 'watches' // How far each task has got with the files or the ref that it watches
  | 'told-channels' // The requests, and the outage of DSH, that channels have heard of
  | 'worktrees'; // The copies of repositories that are on disk
