/** A user's home with a project in it, and an engine, both new for each test. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';
import { startLocalEngine, type LocalEngine } from './local-engine';

export const DAILY = 'when: daily 09:00\nworkspace: ..';

export function useProject() {
  const others: LocalEngine[] = [];
  const project = {
    local: undefined as unknown as LocalEngine,
    home: '',
    root: '',
    /** Where the task files are. */
    folder: '',
    write(name: string, keys = DAILY, body = 'Summarise the commits.') {
      const path = join(project.folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `---\n${keys}\n---\n\n${body}\n`);
      return path;
    },
    apply: (more: object = {}) =>
      project.local.call('files.apply', { path: project.folder, ...more }),
    /** What an apply did, by the name of the task. */
    changes: async (more: object = {}) =>
      Object.fromEntries((await project.apply(more)).tasks.map((each) => [each.name, each.change])),
    tasks: () => project.local.engine.tasks.all(),
    named: (name: string) => project.tasks().find((task) => task.name === name)!,
    /** Belfry on another computer. */
    async another() {
      others.push(await startLocalEngine());
      return others.at(-1)!;
    },
  };
  beforeEach(async () => {
    project.home = realpathSync(mkdtempSync(join(tmpdir(), 'belfry-user-')));
    project.root = join(project.home, 'proj');
    project.folder = join(project.root, '.belfry');
    mkdirSync(project.folder, { recursive: true });
    vi.stubEnv('HOME', project.home).stubEnv('USERPROFILE', project.home);
    project.local = await startLocalEngine();
  });
  afterEach(async () => {
    for (const local of [project.local, ...others.splice(0)]) await local.stop();
    vi.unstubAllEnvs();
    rmSync(project.home, { recursive: true });
  });
  return project;
}

export const addChannel = async (local: LocalEngine, name: string) =>
  (await local.call('channels.save', { name, kind: 'json', url: 'http://127.0.0.1:0/the-token' }))
    .id;
