import { Refusal } from '../../shared/refusal';
import { text } from '../../shared/text';
import type { WindowInput, WindowOutput } from '../../shared/window';
import { valueOf, type MutationName } from './bridge';
import { readBack } from './changes';
import { refuseUnread } from './unread';

/**
 * Changes something, once. When the engine cannot say whether the change was saved, the same
 * request is repeated and the window reads back what is really stored.
 */
export async function mutate<Name extends MutationName>(
  name: Name,
  input: WindowInput<Name>,
): Promise<WindowOutput<Name>> {
  refuseUnread(input);
  const request = { ...input, requestId: crypto.randomUUID() };
  const first = await window.belfry.call(name, request);
  if (first.receipt !== 'unknown') return valueOf(first);

  const second = await window.belfry.call(name, request);
  await readBack();
  if (second.receipt !== 'unknown') return valueOf(second);
  const { code, message } = second.problem;
  throw new Refusal(
    code,
    text(
      `${message.en} The change may or may not have been saved; check before trying again.`,
      `${message.zh}无法确认更改是否已保存，请先核对再重试。`,
    ),
  );
}
