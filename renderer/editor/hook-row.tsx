import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { eventsIn } from '../../shared/hook-events';
import type { Hook } from '../../shared/commands/hooks';
import { deliveryOutcomes, hookWords } from '../../shared/messages/hooks';
import { OnCommit } from '../fields/on-commit';
import { copy } from '../run/actions';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { readAgain } from '../state/queries';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { useTyped } from '../state/use-typed';
import { ActionButton } from '../ui/action-button';
import { IconButton } from '../ui/button';
import { confirm } from '../ui/confirm';
import { Disclosure } from '../ui/disclosure';
import { Fact } from '../ui/pane';
import { TextField } from '../ui/text-field';
import { toast } from '../ui/toast';
import { useForm } from './form';
import { hookRowWords as words } from './hook-messages';

/** A hook is no part of the draft: each change here is made at once. */
export function HookRow(): ReactNode {
  const t = useText();
  const { taskId: id, draft, readOnly } = useForm();
  const { data: hook } = useQuery('hooks.get', id ? { id } : null);
  const [token, setToken] = useState<string | null>(null);
  const isManual = draft.rule.kind === 'manual';
  if (!id) return isManual && <p className="faint small">{t(words.afterCreating)}</p>;
  if (readOnly || hook === undefined) return null;

  const make = async (renew = false): Promise<void> => {
    const made = await call('hooks.make', { id, renew });
    setToken(made.token);
    if (!made.token) toast(hookWords.shownOnce);
  };
  const renew = async (): Promise<void> => {
    if (await confirm({ ...words.renewal, danger: true })) await make(true);
  };
  const remove = async (): Promise<void> => {
    if (await confirm({ ...words.removal, danger: true })) await mutate('hooks.remove', { id });
  };
  return (
    <Disclosure title={t(words.hook)} summary={hook?.url} defaultExpanded={isManual}>
      {hook ? (
        <HookFacts id={id} hook={hook} token={token} />
      ) : (
        <p className="muted">{t(words.about)}</p>
      )}
      <div className="row">
        {!(hook && token) && (
          <ActionButton action={() => make()}>{t(hook ? words.show : words.make)}</ActionButton>
        )}
        {hook && <ActionButton action={renew}>{t(words.renewal.action)}</ActionButton>}
        {hook && <ActionButton action={remove}>{t(words.removal.action)}</ActionButton>}
      </div>
    </Disclosure>
  );
}

function HookFacts({
  id,
  hook,
  token,
}: {
  id: string;
  hook: Hook;
  token: string | null;
}): ReactNode {
  const t = useText();
  const format = useFormat();
  const last = hook.lastDelivery;
  return (
    <>
      <dl className="facts">
        <Fact label={t(hookWords.address)}>
          <Copyable value={hook.url} label={t(words.copyAddress)} />
        </Fact>
        <Fact label={t(hookWords.token)}>
          {token && <Copyable value={token} label={t(words.copyToken)} />}
        </Fact>
        <Fact label={t(hookWords.lastDelivery)}>
          {last &&
            [format.dateTime(last.at), last.event, t(deliveryOutcomes[last.outcome])]
              .filter(Boolean)
              .join(' · ')}
        </Fact>
      </dl>
      <p className="faint small">
        {t(hookWords.usage)} {t(hook.whyUnsigned ?? hookWords.asSecret)}
      </p>
      <EventsField id={id} events={hook.events} />
    </>
  );
}

function Copyable({ value, label }: { value: string; label: string }): ReactNode {
  return (
    <span className="row">
      <span className="mono truncate">{value}</span>
      <IconButton size="small" icon={Copy} label={label} onPress={() => attempt(copy(value))} />
    </span>
  );
}

function EventsField({ id, events }: { id: string; events: string[] }): ReactNode {
  const t = useText();
  const { commit, problem, ...field } = useTyped(events.join(', '), async (typed) => {
    await call('hooks.make', { id, events: eventsIn(typed) });
    await readAgain(['hooks.get', { id }]);
  });
  return (
    <OnCommit onCommit={commit}>
      <TextField
        mono
        {...field}
        label={t(hookWords.events)}
        placeholder={t(hookWords.allEvents)}
        description={t(words.eventsHint)}
        error={problem && t(problem.message)}
      />
    </OnCommit>
  );
}
