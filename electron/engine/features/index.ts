import type { OptionName } from '../../../shared/task';
import type { RunExtension } from '../runs/extension';
import { Channels, type ChannelParts } from './channels/channels';
import { check, type CheckParts } from './check/check';
import { LastAnswers, memory } from './memory/memory';
import { PullRequests } from './pull-request/feature';
import { excerpts } from './result';
import { rolling } from './rolling/rolling';
import { Sidebar } from './sidebar/sidebar';
import { silence } from './silence/silence';
import { tools, type ToolParts } from './tools/tools';
import { untilDone, type UntilDoneParts } from './until-done/until-done';
import { verify } from './verify/verify';
import { fetchFirst } from './worktree/fetch-first';
import { worktrees, type WorktreeParts, type Worktrees } from './worktree/feature';

/** The options that the scheduler, the runner or the desktop read. Any other needs an extension. */
// prettier-ignore
type ReadElsewhere =
  | 'timing' | 'catchUp' | 'graceSeconds' | 'overlap' | 'permission' | 'model' | 'preset' | 'title'
  | 'timeoutSeconds' | 'retries' | 'retryDelaySeconds' | 'tokensPerRun' | 'tokensPerDay'
  | 'costPerRun' | 'costPerDay' | 'costPerMonth' | 'notify';
type OfWorktree = 'base' | 'copy' | 'setup';
type OfTools = 'allowTools' | 'denyTools';
type Extensions = Record<Exclude<OptionName, ReadElsewhere | OfWorktree | OfTools>, RunExtension>;

export interface Features {
  /** In the order in which their hooks are called. */
  extensions: RunExtension[];
  worktrees: Worktrees;
  pullRequests: PullRequests;
  channels: Channels;
}

/** Verify and the check come first, since they may spare the others their work. Silence depends on the review and on the task's end. */
export function createFeatures(
  parts: WorktreeParts & ChannelParts & CheckParts & UntilDoneParts & ToolParts,
): Features {
  const answers = new LastAnswers(parts);
  const sidebar = new Sidebar(parts);
  const worktree = worktrees(parts);
  const byOption = {
    tools: tools(parts),
    verify: verify(parts),
    fetch: fetchFirst(parts),
    check: check(parts),
    worktree,
    land: new PullRequests(parts, worktree),
    rolling: rolling(parts, answers, sidebar),
    rememberLastAnswer: memory(answers),
    untilDone: untilDone(parts),
    onlyIfNews: silence(parts),
    channels: new Channels(parts),
    keepConversations: sidebar,
  };
  const extensions = [excerpts, ...Object.values(byOption satisfies Extensions)];
  return {
    extensions,
    worktrees: worktree,
    pullRequests: byOption.land,
    channels: byOption.channels,
  };
}
