import {
  AlarmClock,
  CircleStop,
  Copy,
  CornerLeftUp,
  Ellipsis,
  History,
  Link,
  Mail,
  MailOpen,
  MessageSquare,
  Pencil,
  RotateCw,
  StepForward,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { isDecidable } from '../../shared/review-states';
import type { Run } from '../../shared/run';
import { canContinue, canReply, isOpen } from '../../shared/run-states';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useShortcut } from '../state/use-shortcut';
import { useText } from '../state/use-text';
import { ActionButton } from '../ui/action-button';
import { Button, IconButton } from '../ui/button';
import { Menu, MenuItem } from '../ui/menu';
import { common } from '../ui/messages';
import {
  cancelRun,
  canOpen,
  canRetry,
  canShow,
  continueRun,
  copy,
  isReminder,
  retryRun,
} from './actions';
import { replyWords, words } from './messages';
import { ReplyButton } from './reply';
import { SteerButton } from './steer';

const SNOOZES = [10 * MINUTE, HOUR, 3 * HOUR, DAY];

function Snooze({ id }: { id: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const snooze = (length: number): void =>
    attempt(
      mutate('runs.snooze', { id, seconds: length / SECOND }),
      words.snoozed(format.span(length)),
    );
  return (
    <Menu placement="top start" trigger={<Button icon={AlarmClock}>{t(words.snooze)}</Button>}>
      {SNOOZES.map((length) => (
        <MenuItem key={length} onAction={() => snooze(length)}>
          {t(words.snoozeFor(format.span(length)))}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** What can be done about a run. */
export function RunButtons({ run }: { run: Run }): ReactNode {
  const t = useText();
  const { id } = run;
  const open = (): void => attempt(call('desktop.openConversation', { runId: id }));
  useShortcut('o', canShow(run) ? open : null);
  return (
    <>
      {canShow(run) && (
        <Button
          variant={run.state === 'done' && !isDecidable(run.review) ? 'primary' : 'secondary'}
          icon={MessageSquare}
          shortcut="o"
          onPress={open}
        >
          {t(words.open)}
        </Button>
      )}
      <SteerButton run={run} />
      {canReply(run) && !isDecidable(run.review) && (
        <ReplyButton run={run} label={replyWords.reply} />
      )}
      {canContinue(run) && (
        <ActionButton icon={StepForward} action={() => continueRun(run)}>
          {t(words.continue)}
        </ActionButton>
      )}
      {canRetry(run) && (
        <ActionButton icon={RotateCw} action={() => retryRun(run)}>
          {t(run.state === 'skipped' || run.state === 'missed' ? words.runNow : words.retry)}
        </ActionButton>
      )}
      {isReminder(run) && <Snooze id={id} />}
      {isOpen(run) && (
        <Button icon={CircleStop} onPress={() => attempt(cancelRun(run))}>
          {t(words.cancel)}
        </Button>
      )}
    </>
  );
}

export function RunTools({ run }: { run: Run }): ReactNode {
  const t = useText();
  const { id, taskId, answer, parentRunId, conversationId, unread } = run;
  const conversation = useQuery(
    'host.conversation',
    conversationId && canOpen(run) ? { id: conversationId } : null,
  );
  const browserUrl = conversation.data?.browserUrl;
  const toggleRead = (): void => attempt(mutate('runs.markRead', { ids: [id], read: unread }));
  useShortcut('u', isOpen(run) ? null : toggleRead);
  return (
    <>
      {answer && (
        <IconButton
          size="small"
          icon={Copy}
          label={t(words.copyAnswer)}
          onPress={() => attempt(copy(answer))}
        />
      )}
      {!isOpen(run) && (
        <IconButton
          size="small"
          icon={unread ? MailOpen : Mail}
          label={t(unread ? words.markRead : words.markUnread)}
          shortcut="u"
          onPress={toggleRead}
        />
      )}
      <Menu trigger={<IconButton size="small" icon={Ellipsis} label={t(common.more)} />}>
        {run.trigger !== 'test' && (
          <MenuItem icon={Pencil} onAction={() => navigate({ view: 'editor', taskId })}>
            {t(words.editTask)}
          </MenuItem>
        )}
        <MenuItem icon={History} onAction={() => navigate({ view: 'records', taskId, runId: id })}>
          {t(words.taskRecords)}
        </MenuItem>
        {parentRunId && (
          <MenuItem
            icon={CornerLeftUp}
            onAction={() => navigate({ view: 'records', runId: parentRunId })}
          >
            {t(words.parent)}
          </MenuItem>
        )}
        {browserUrl && (
          <MenuItem icon={Link} onAction={() => attempt(copy(browserUrl))}>
            {t(words.copyLink)}
          </MenuItem>
        )}
      </Menu>
    </>
  );
}
