import type { RunSummary } from '../../../shared/run';
import { taskSchema, type Task } from '../../../shared/task';
import type { Database } from './database';
import { taskVersion, upgradeTask, type StoredTask } from './task-format';

/** Each revision of a task that a run has used, stored once. */
export class SnapshotTable {
  constructor(private readonly database: Database) {}

  put(task: Task): void {
    this.database.run(
      `INSERT INTO snapshots (task_id, revision, task, version) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET task = excluded.task, version = excluded.version
       WHERE task != excluded.task OR version != excluded.version`,
      task.id,
      task.revision,
      JSON.stringify(task),
      taskVersion(),
    );
  }

  of({ taskId, taskRevision }: RunSummary): Task {
    const sql = 'SELECT task, version FROM snapshots WHERE task_id = ? AND revision = ?';
    const row = this.database.get<{ task: string; version: number }>(sql, taskId, taskRevision);
    return taskSchema.parse(row && upgradeTask(JSON.parse(row.task) as StoredTask, row.version));
  }

  /** Every task that has records. */
  taskIds(): string[] {
    return this.database
      .all<{ id: string }>('SELECT DISTINCT task_id AS id FROM snapshots')
      .map((row) => row.id);
  }

  deleteUnused(taskId: string): void {
    this.database.run(
      `DELETE FROM snapshots WHERE task_id = ?1
       AND revision NOT IN (SELECT summary ->> 'taskRevision' FROM runs WHERE task_id = ?1)`,
      taskId,
    );
  }
}
