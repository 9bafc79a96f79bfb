import type { ReactNode } from 'react';
import type { Token } from '../../shared/commands/tokens';
import { tokenMessages } from '../../shared/messages/tokens';
import { attempt } from '../state/attempt';
import { mutate } from '../state/mutate';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { confirm } from '../ui/confirm';
import { tokenWords as words } from './messages';
import { Group, Line } from './parts';

export function TokenList(): ReactNode {
  const t = useText();
  const format = useFormat();
  const { data: tokens, reload } = useQuery('tokens.list', {});
  const revoke = async ({ id, kind, name }: Token): Promise<void> => {
    const body = kind === 'api' ? words.revokeWarning : words.logOutWarning;
    const question = { title: words.revokeQuestion(name ?? id), body };
    if (!(await confirm({ ...question, action: words.revoke, danger: true }))) return;
    await mutate('tokens.revoke', { ids: [id] }).finally(reload);
  };
  return (
    <Group title={words.title} about={words.about}>
      {tokens?.length === 0 && <Line label={t(tokenMessages.none)} />}
      {tokens?.map((token) => {
        const { id, name, createdAt, lastUsedAt } = token;
        const use = words.use(
          format.dateTime(createdAt),
          lastUsedAt && format.dateTime(lastUsedAt),
        );
        return (
          <Line key={id} label={name ?? <span className="mono">{id}</span>} about={t(use)}>
            <Button onPress={() => attempt(revoke(token))}>{t(words.revoke)}</Button>
          </Line>
        );
      })}
    </Group>
  );
}
