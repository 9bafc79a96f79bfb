import { Bot, CalendarClock, Info } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { verbatim, type Text } from '../../shared/text';
import { words as runWords } from '../run/messages';
import { gistOf, OutcomeIcon } from '../run/outcome';
import { viewNames } from '../shell/messages';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useText } from '../state/use-text';
import { useListKeys } from '../ui/use-list-keys';
import { proposalTitles, words } from './messages';
import type { Item, Section } from './sections';

interface Look {
  icon: ReactNode;
  title: Text;
  at: string;
  gist?: Text;
  unread?: boolean;
}

function lookOf(item: Item): Look {
  switch (item.kind) {
    case 'run': {
      const { run } = item;
      const icon = <OutcomeIcon run={run} />;
      const at = run.finishedAt ?? run.dueAt;
      return { icon, title: verbatim(run.taskName), at, gist: gistOf(run), unread: run.unread };
    }
    case 'proposal': {
      const { taskName, proposedAt, action } = item.proposal;
      const icon = <Bot className="toned" data-tone="accent" />;
      return { icon, title: verbatim(taskName), at: proposedAt, gist: proposalTitles[action] };
    }
    case 'notice': {
      const { title, body, raisedAt } = item.notice;
      return {
        icon: <Info className="toned" data-tone="accent" />,
        title,
        at: raisedAt,
        gist: body,
      };
    }
    case 'upcoming': {
      const { name, startsAt } = item.due;
      return { icon: <CalendarClock className="faint" />, title: verbatim(name), at: startsAt };
    }
  }
}

function ItemWords({ item, now }: { item: Item; now: number }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { icon, title, at, gist, unread } = lookOf(item);
  return (
    <>
      {icon}
      <span className="inbox-title truncate" data-unread={unread || undefined}>
        {t(title)}
      </span>
      <time dateTime={at} title={format.dateTime(at)}>
        {format.brief(at, now)}
      </time>
      {gist && <span className="inbox-gist truncate">{t(gist)}</span>}
      {unread && <span className="unread-dot" role="img" aria-label={t(runWords.unread)} />}
    </>
  );
}

interface InboxListProps {
  label?: Text;
  sections: Section[];
  more: boolean;
  current: string | undefined;
  onChoose: (item: Item) => void;
}

export function InboxList({
  label = viewNames.inbox,
  sections,
  more,
  current,
  onChoose,
}: InboxListProps): ReactNode {
  const t = useText();
  const now = useNow();
  const items = sections.flatMap((section) => section.items);
  const cursor = items.findIndex((item) => item.key === current);
  const onMove = (index: number): void => items[index] && onChoose(items[index]);
  const { rowId, listProps } = useListKeys({
    count: items.length,
    cursor,
    onMove,
    keys: { Enter: () => onMove(cursor) },
  });
  useEffect(() => {
    document.querySelector('.inbox-row.at-cursor')?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  return (
    <div className="list-scroller">
      <div
        {...listProps}
        role="listbox"
        aria-label={t(label)}
        aria-activedescendant={cursor < 0 ? undefined : rowId(cursor)}
      >
        {sections.map((section) => (
          <div key={section.name.en} role="group" aria-label={t(section.name)}>
            <div className="inbox-section" aria-hidden>
              {t(section.name)}
            </div>
            {section.items.map((item) => (
              <div
                key={item.key}
                id={rowId(items.indexOf(item))}
                role="option"
                aria-selected={item.key === current}
                className={`list-row inbox-row ${item.key === current ? 'at-cursor' : ''}`}
                onClick={() => onChoose(item)}
              >
                <ItemWords item={item} now={now} />
              </div>
            ))}
          </div>
        ))}
      </div>
      {more && <p className="list-note">{t(words.moreUnread)}</p>}
    </div>
  );
}
