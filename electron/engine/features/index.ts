import type { OptionName } from '../../../shared/task';
import type { Services } from '../services';
import type { RunExtension } from '../runs/extension';
import { channels } from './channels/feature';
import { check } from './check/check';
import { worktrees } from './worktree/extension';
import { LastAnswers, memory } from './memory';
import { rolling } from './rolling';
import { Sidebar } from './sidebar';
import { silence } from './silence';

/** The options that the scheduler, the runner or the desktop read. Any other needs an extension. */
// prettier-ignore
type ReadElsewhere =
  | 'timing' | 'catchUp' | 'graceSeconds' | 'overlap' | 'permission' | 'model' | 'preset' | 'title'
  | 'timeoutSeconds' | 'retries' | 'retryDelaySeconds' | 'tokensPerRun' | 'tokensPerDay' | 'notify';
type Extensions = Record<Exclude<OptionName, ReadElsewhere>, RunExtension>;

/**
 * In the order in which their hooks are called. The check comes first, since it may spare the
 * others their work. Silence depends on the review.
 */
export function createExtensions(services: Services): RunExtension[] {
  const answers = new LastAnswers(services);
  const sidebar = new Sidebar(services);
  const extensions = {
    check: check(services),
    worktree: worktrees(services),
    rolling: rolling(services, answers, sidebar),
    rememberLastAnswer: memory(answers),
    onlyIfNews: silence(services),
    channels: channels(services),
    keepConversations: sidebar,
  };
  return Object.values(extensions satisfies Extensions);
}
