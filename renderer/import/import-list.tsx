import { useState, type ReactNode } from 'react';
import type { ImportResult } from '../../shared/commands/transfer';
import type { Text } from '../../shared/text';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useText } from '../state/use-text';
import { useRuleSentence } from '../tasks/rule-sentence';
import { Badge } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Differences } from './differences';
import { importWords as words } from './messages';

const PAGE = 100;

const holds = (notes: Text[], note: Text): boolean => notes.some(({ en }) => en === note.en);

export function ImportList({ result: { tasks, rejected } }: { result: ImportResult }): ReactNode {
  const t = useText();
  // What is true of every task is said once.
  const shared = (tasks[1]?.notes ?? []).filter((note) =>
    tasks.every((task) => holds(task.notes, note)),
  );
  return (
    <>
      {shared.length > 0 && (
        <Banner title={t(words.aboutAll)}>
          {shared.map((note) => (
            <p key={note.en}>{t(note)}</p>
          ))}
        </Banner>
      )}
      <Paged label={t(words.tasks)} items={tasks}>
        {(task) => (
          <ImportedTask
            task={{ ...task, notes: task.notes.filter((note) => !holds(shared, note)) }}
          />
        )}
      </Paged>
      {rejected.length > 0 && <h3>{t(words.rejected(rejected.length))}</h3>}
      <Paged label={t(words.rejected(rejected.length))} items={rejected}>
        {({ id, name, message }) => (
          <>
            <strong>{name ?? id ?? t(words.unnamed)}</strong>
            <p className="field-error">{t(message)}</p>
          </>
        )}
      </Paged>
    </>
  );
}

interface PagedProps<Item> {
  label: string;
  items: Item[];
  children: (item: Item) => ReactNode;
}

/** A store can hold thousands of entries, so they are drawn a page at a time. */
export function Paged<Item>({ label, items, children }: PagedProps<Item>): ReactNode {
  const t = useText();
  const [shown, setShown] = useState(PAGE);
  if (items.length === 0) return null;
  return (
    <ul className="setting-list import-list selectable" aria-label={label} tabIndex={0}>
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <Button variant="link" onPress={() => setShown(shown + PAGE)}>
            {t(words.more(items.length - shown))}
          </Button>
        </li>
      )}
    </ul>
  );
}

function ImportedTask({ task }: { task: ImportResult['tasks'][number] }): ReactNode {
  const t = useText();
  const format = useFormat();
  const now = useNow();
  const sentence = useRuleSentence(task.rule);
  const next = task.next.map((at) => format.when(at, now)).join(' · ');
  return (
    <>
      <div className="row">
        <strong className="truncate">{task.name}</strong>
        {task.permission === 'workspace-write' && <Badge tone="warning">{t(words.canWrite)}</Badge>}
        {task.alreadyImported && (
          <Badge>{t(task.differences.length > 0 ? words.edited : words.alreadyImported)}</Badge>
        )}
      </div>
      <p className="muted small">{sentence}</p>
      <p className="faint small">{t(next ? words.nextRuns(next) : words.noRuns)}</p>
      <Notes notes={task.notes} />
      <Differences items={task.differences} />
    </>
  );
}

export function Notes({ notes }: { notes: Text[] }): ReactNode {
  const t = useText();
  return notes.map((note) => (
    <p key={note.en} className="import-note">
      {t(note)}
    </p>
  ));
}
