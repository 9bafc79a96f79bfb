// What is known of a review before any click.
import {
  CircleAlert,
  CircleCheck,
  GitBranch,
  GitPullRequest,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diff } from '../../shared/commands/reviews';
import type { Landing } from '../../shared/landing';
import { landingLabel, WILL_RETRY } from '../../shared/messages/landing';
import { verificationLabel } from '../../shared/messages/verification';
import type { Review } from '../../shared/review';
import type { Verification } from '../../shared/run';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { useText } from '../state/use-text';
import type { Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { words } from './messages';

const PATHS_NAMED = 20;

export const pathList = (paths: string[]): string =>
  paths.slice(0, PATHS_NAMED).join(', ') + (paths.length > PATHS_NAMED ? ', …' : '');

interface PointProps {
  tone?: Tone;
  icon: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
}

export function Point({ tone = 'neutral', icon: Icon, action, children }: PointProps): ReactNode {
  return (
    <li>
      <Icon className={Icon === LoaderCircle ? 'toned spin' : 'toned'} data-tone={tone} />
      <div className="grow selectable">{children}</div>
      {action}
    </li>
  );
}

const verdict = (good: boolean): Pick<PointProps, 'tone' | 'icon'> =>
  good ? { tone: 'success', icon: CircleCheck } : { tone: 'danger', icon: CircleAlert };

export function Verified({ verification }: { verification: Verification }): ReactNode {
  const t = useText();
  return (
    <Point {...verdict(verification.passed)}>
      {t(verificationLabel(verification))} <code className="muted">{verification.command}</code>
    </Point>
  );
}

export function Applies({ diff: { applies, conflicts } }: { diff: Diff }): ReactNode {
  const t = useText();
  if (applies === null) return null;
  if (!applies && conflicts.length === 0)
    return <Point {...verdict(false)}>{t(words.unreadable)}</Point>;
  return (
    <Point {...verdict(applies)}>
      {t(applies ? words.applies : words.conflicts)}
      {!applies && (
        <>
          <p className="mono">{pathList(conflicts)}</p>
          <p className="muted">{t(words.conflictAdvice)}</p>
        </>
      )}
    </Point>
  );
}

export function Branches({ review: { branch, otherBranches } }: { review: Review }): ReactNode {
  const t = useText();
  return (
    <>
      {branch && (
        <Point icon={GitBranch}>
          {t(words.onBranch)} <code>{branch}</code>
        </Point>
      )}
      {otherBranches.length > 0 && (
        <Point icon={GitBranch} tone="warning">
          {t(words.otherBranches)} <code>{pathList(otherBranches)}</code>
        </Point>
      )}
    </>
  );
}

const LANDING_LOOKS: Record<Landing['state'], Pick<PointProps, 'tone' | 'icon'>> = {
  working: { tone: 'accent', icon: LoaderCircle },
  retrying: { tone: 'warning', icon: CircleAlert },
  done: { tone: 'success', icon: GitPullRequest },
  failed: verdict(false),
};

export function Landed({ landing }: { landing: Landing }): ReactNode {
  const t = useText();
  const { goal, state, problem, url, opened } = landing;
  if (goal === 'branch' && state === 'done') return null;
  const link = url && (
    <Button size="small" onPress={() => attempt(call('desktop.openLink', { url }))}>
      {t(opened ? words.viewRequest : words.confirmRequest)}
    </Button>
  );
  return (
    <Point {...LANDING_LOOKS[state]} action={link}>
      {t(landingLabel(landing))}
      {problem && <p className="muted verbatim">{t(problem)}</p>}
      {state === 'retrying' && <p className="muted">{t(WILL_RETRY)}</p>}
    </Point>
  );
}
