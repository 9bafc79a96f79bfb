import { ChevronRight, GitCommitHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import type { Diff } from '../../shared/commands/reviews';
import { leftOutWarning } from '../../shared/messages/review';
import type { Commit, Review } from '../../shared/review';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { PaneSection } from '../ui/pane';
import { changeWords, words } from './messages';
import { Patch } from './patch';

const FILES_AT_A_TIME = 100;
/** Further files are opened one by one. */
const FILES_SHOWN_OPEN = 10;

export function Stat({
  insertions,
  deletions,
}: Pick<Review, 'insertions' | 'deletions'>): ReactNode {
  return (
    <span className="stat mono">
      <ins>+{insertions}</ins> <del>−{deletions}</del>
    </span>
  );
}

export function Commits({ commits }: { commits: Commit[] }): ReactNode {
  const t = useText();
  if (commits.length === 0) return null;
  return (
    <PaneSection title={t(changeWords.commits(commits.length))}>
      <ol className="commits small">
        {commits.map(({ hash, subject, body, author, branch, apart }) => (
          <li key={hash}>
            <GitCommitHorizontal className="faint" />
            <div className="grow selectable">
              <bdi title={author}>{subject}</bdi>{' '}
              {branch && (
                <Badge tone={apart ? 'warning' : 'neutral'}>
                  {apart ? `${branch} · ${t(changeWords.apart)}` : branch}
                </Badge>
              )}
              {body && <p className="muted verbatim">{body}</p>}
            </div>
            <code className="faint selectable">{hash.slice(0, 7)}</code>
          </li>
        ))}
      </ol>
    </PaneSection>
  );
}

interface FileProps {
  file: Diff['files'][number];
  conflicts: boolean;
  startsOpen: boolean;
}

function File({ file, conflicts, startsOpen }: FileProps): ReactNode {
  const t = useText();
  return (
    <Aria.Disclosure className="changed-file" defaultExpanded={startsOpen}>
      {({ isExpanded }) => (
        <>
          <Aria.Button slot="trigger" className="small">
            <ChevronRight className="faint" />
            <span className="grow mono">
              {file.renamedFrom && `${file.renamedFrom} → `}
              {file.path}
            </span>
            {conflicts && <Badge tone="danger">{t(changeWords.conflict)}</Badge>}
            <span className="faint">{t(changeWords.kinds[file.change])}</span>
            {file.binary ? t(changeWords.binary) : <Stat {...file} />}
          </Aria.Button>
          <Aria.DisclosurePanel>
            {isExpanded && <Patch label={file.path} patch={file.patch} />}
            {isExpanded && file.truncated && (
              <p className="muted small">{t(changeWords.truncated)}</p>
            )}
          </Aria.DisclosurePanel>
        </>
      )}
    </Aria.Disclosure>
  );
}

export function Files({
  diff: { files, conflicts, truncated, leftOut },
}: {
  diff: Diff;
}): ReactNode {
  const t = useText();
  const [listed, setListed] = useState(FILES_AT_A_TIME);
  if (files.length + leftOut.length === 0) return null;
  return (
    <PaneSection title={t(words.files(files.length))}>
      {truncated && <Banner tone="warning">{t(changeWords.truncated)}</Banner>}
      {leftOut.length > 0 && <Banner tone="warning">{t(leftOutWarning(leftOut))}</Banner>}
      {files.slice(0, listed).map((file, index) => (
        <File
          key={file.path}
          file={file}
          conflicts={conflicts.includes(file.path)}
          startsOpen={index < FILES_SHOWN_OPEN}
        />
      ))}
      {files.length > listed && (
        <Button onPress={() => setListed(listed + FILES_AT_A_TIME)}>
          {t(changeWords.more(files.length - listed))}
        </Button>
      )}
    </PaneSection>
  );
}
