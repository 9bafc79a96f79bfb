import { workspaceOf } from '../../../../shared/task';
import type { RunExtension } from '../../runs/extension';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { fetchWords } from './messages';

/** Fetches the workspace's repositories, which a sandboxed agent cannot. It is told how that went. */
export function fetchFirst(
  parts: Pick<Stores, 'settings' | 'home'> & { env: NodeJS.ProcessEnv },
): RunExtension {
  return {
    appliesTo: (task) => task.fetch,
    async brief({ task, signal }) {
      const { fetchAllIn } = await import('./fetch');
      const results = await fetchAllIn(parts, workspaceOf(task.target) ?? '', signal);
      const failures = results.flatMap(({ folder, error }) => (error ? `${folder}: ${error}` : []));
      const words = [
        ...(failures.length < results.length ? [fetchWords.fetched] : []),
        ...(failures.length > 0 ? [fetchWords.failed(failures)] : []),
      ];
      return { sections: words.map((each) => each[currentLanguage(parts)]) };
    },
  };
}
