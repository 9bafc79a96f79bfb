/** A repository with a branch of work in it, to be published without a run. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { publish, type Publication } from '../../electron/engine/features/pull-request/publish';
import type { Landing } from '../../shared/landing';
import { gitIn, makeRepository, writeFiles } from './repository';

export function publication(
  env: NodeJS.ProcessEnv = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' },
) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'belfry-publish-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const source = makeRepository(join(root, '我的 repo'), { 'a.txt': 'a\n' });
  const git = (...args: string[]) => gitIn(source, ...args).trim();
  const landing: Pick<Landing, 'pushed' | 'url' | 'opened'> = {
    pushed: null,
    url: null,
    opened: false,
  };
  let commits = 0;
  const commit = () => {
    writeFiles(source, { 'a.txt': `${++commits}\n` });
    git('commit', '--all', '--message=Change');
    return git('rev-parse', 'HEAD');
  };
  const work = {
    source,
    name: 'belfry/fix',
    commit: '',
    start: '',
    baseRef: 'refs/heads/main' as string | null,
  };
  return {
    source,
    store: join(root, 'server.git'),
    git,
    work,
    landing,
    /** As the user, on the branch that is checked out. */
    commit,
    /** As the agent: adds a commit to the work, which begins at the checkout. */
    change() {
      work.start ||= git('rev-parse', 'HEAD');
      git('checkout', '--detach', work.commit || work.start);
      work.commit = commit();
      git('checkout', '-');
    },
    publish: (more: Partial<Publication> = {}) =>
      publish(
        {
          work,
          text: { title: 'Fix it', body: 'Mended.' },
          before: { ...landing },
          byUser: false,
          withUnpushed: false,
          note: (reached) => Object.assign(landing, reached),
          ...more,
        },
        env,
        new AbortController().signal,
      ),
  };
}
