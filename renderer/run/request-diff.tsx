import '../review/review.css';
import type { ReactNode } from 'react';
import { requestMessages } from '../../shared/messages/requests';
import { Patch } from '../review/patch';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { requestWords } from './messages';

interface RequestDiffProps {
  runId: string;
  requestId: string;
  /** The lines that the agent named, for when the file cannot be compared. */
  named: string;
}

export function RequestDiff({ runId, requestId, named }: RequestDiffProps): ReactNode {
  const t = useText();
  const { data: compared, loading } = useQuery('runs.diff', { id: runId, request: requestId });
  if (loading) return null;
  if (compared === '') return <p className="muted">{t(requestMessages.noChange)}</p>;
  return (
    <>
      <Patch label={t(requestWords.change)} patch={compared ?? named} />
      {!compared && <p className="small muted">{t(requestMessages.notCompared)}</p>}
    </>
  );
}
