import type { NotificationConstructorOptions } from 'electron';
import type { Language } from '../../../shared/text';
import { alertMessages, trayMessages } from '../messages';
import { columnsOf, oneLine } from '../one-line';
import { runOfKey, type Alert } from './alerts';

export const SNOOZE_MINUTES = 10;

const BUTTONS = {
  snooze: alertMessages.snooze(trayMessages.span(SNOOZE_MINUTES)),
  undo: alertMessages.undo,
  accept: alertMessages.accept,
};

const LONGEST_BODY = 240;
/** About four lines of a toast or a banner. Linux's servers show more. */
const BODY_COLUMNS = { toast: 180, linux: 320 };

/** Consent is offered only beside all that it would grant. Otherwise a click opens the inbox. */
export function offersConsent(
  alert: Alert,
  language: Language,
  platform: NodeJS.Platform,
): boolean {
  const columns = BODY_COLUMNS[platform === 'linux' ? 'linux' : 'toast'];
  return alert.button === 'accept' && columnsOf(alert.body[language]) <= columns;
}

export interface Activation {
  key: string;
  /** Its button was pressed, not its body. */
  button: boolean;
}

/** An alert in the form that one system takes, with its words kept from being read as markup. */
export function notificationOptions(
  alert: Alert,
  language: Language,
  platform: NodeJS.Platform,
): NotificationConstructorOptions {
  const isOffered = offersConsent(alert, language, platform);
  const isAsking = alert.button === 'accept';
  const asks = isOffered && platform === 'linux' ? alertMessages.clickToAccept : alertMessages.asks;
  const title = oneLine((isAsking ? asks(alert.title) : alert.title)[language], 160);
  const body = oneLine(alert.body[language], isOffered ? Infinity : LONGEST_BODY);
  const silent = alert.tone === 'progress';
  const button = alert.button && (isOffered || !isAsking) ? BUTTONS[alert.button][language] : null;
  // Only a run's key means anything after a restart, and Windows limits an id's length.
  const id = runOfKey(alert.key) ? alert.key : undefined;
  switch (platform) {
    case 'darwin':
      return { id, title, body, silent, actions: button ? [{ type: 'button', text: button }] : [] };
    case 'win32':
      return { id, toastXml: toastXml(alert.key, title, body, silent, button) };
    default:
      // Servers read markup in the body only, and Electron gives them no buttons.
      return {
        title,
        body: escapeMarkup(body),
        silent,
        urgency: silent ? 'low' : 'normal',
        timeoutType: alert.tone === 'request' || alert.button === 'snooze' ? 'never' : 'default',
      };
  }
}

/** Reads back the arguments that `toastXml` gave a toast and its button. */
export function readToastArguments(toastArguments: string): Activation {
  const fields = new URLSearchParams(toastArguments);
  return { key: fields.get('key') ?? '', button: fields.get('type') === 'action' };
}

/** The toast that Electron would generate does not say which notification was clicked. */
function toastXml(
  key: string,
  title: string,
  body: string,
  silent: boolean,
  button: string | null,
): string {
  const launch = (fields: Record<string, string>): string =>
    escapeMarkup(new URLSearchParams({ ...fields, key }).toString());
  return [
    `<toast launch="${launch({ type: 'click' })}"><visual><binding template="ToastGeneric">`,
    `<text>${escapeMarkup(title)}</text><text>${escapeMarkup(body)}</text></binding></visual>`,
    button &&
      `<actions><action content="${button}" arguments="${launch({ type: 'action', actionIndex: '0' })}"/></actions>`,
    silent ? '<audio silent="true"/>' : '',
    '</toast>',
  ].join('');
}

const escapeMarkup = (words: string): string =>
  words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
