import './overlay.css';
import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Text } from '../../shared/text';
import { SECOND } from '../../shared/time';
import { onHostBack } from '../state/host-back';
import { useApp } from '../state/store';
import { useText } from '../state/use-text';
import { Button, IconButton } from './button';
import { common } from './messages';

interface ToastOptions {
  tone?: 'success' | 'neutral' | 'danger';
  action?: { label: Text; run: () => void };
}
interface Toast extends ToastOptions {
  id: string;
  message: Text;
}

const ICONS = { success: <CircleCheck />, neutral: <Info />, danger: <CircleAlert /> };
const MOST_SHOWN = 3;
const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

function close(id: string): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}

const isError = ({ tone }: ToastOptions): boolean => tone === 'danger';

function closeErrors(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => !isError(shown)) }));
}

/** Good news leaves by itself. An error stays until the user moves on, succeeds, or DSH is back. */
export function toast(message: Text, options: ToastOptions = {}): void {
  const id = crypto.randomUUID();
  if (!isError(options)) closeErrors();
  useToasts.setState(({ toasts }) => {
    const others = toasts.filter((shown) => shown.message.en !== message.en);
    return { toasts: [...others, { id, message, ...options }].slice(-MOST_SHOWN) };
  });
  if (options.tone !== 'danger') setTimeout(() => close(id), (options.action ? 8 : 4) * SECOND);
}

export function Toasts(): ReactNode {
  const t = useText();
  const { toasts } = useToasts();
  const view = useApp((state) => state.route.view);
  useEffect(() => closeErrors, [view]);
  useEffect(() => onHostBack(closeErrors), []);
  return (
    <div className="toasts" role="status" data-react-aria-top-layer>
      {toasts.map(({ id, message, tone = 'success', action }) => (
        <div key={id} className="toast" data-tone={tone}>
          {ICONS[tone]}
          <p className="grow selectable">{t(message)}</p>
          {action && (
            <Button
              size="small"
              onPress={() => {
                close(id);
                action.run();
              }}
            >
              {t(action.label)}
            </Button>
          )}
          <IconButton size="small" icon={X} label={t(common.close)} onPress={() => close(id)} />
        </div>
      ))}
    </div>
  );
}
