import type { ReactNode } from 'react';
import { verificationLabel } from '../../shared/messages/verification';
import type { RunSummary } from '../../shared/run';
import type { Text } from '../../shared/text';
import { useText } from '../state/use-text';
import { Disclosure } from '../ui/disclosure';
import { words } from './messages';

function Output({
  title,
  command,
  output,
}: {
  title: Text;
  command: string;
  output: string;
}): ReactNode {
  const t = useText();
  return (
    <Disclosure title={t(title)} summary={command}>
      <pre className="card verbatim selectable">
        {`$ ${command}\n${output || t(words.noOutput)}`}
      </pre>
    </Disclosure>
  );
}

/** What the commands before and after the agent printed. */
export function CommandOutputs({ run: { review, verification } }: { run: RunSummary }): ReactNode {
  return (
    <>
      {review?.setup && <Output title={words.setup} {...review.setup} />}
      {verification && <Output title={verificationLabel(verification)} {...verification} />}
    </>
  );
}
