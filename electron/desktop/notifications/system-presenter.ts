import type { Notification } from 'electron';
import type { Language } from '../../../shared/text';
import { SECOND } from '../../../shared/time';
import type { Alert } from './alerts';
import { notificationOptions, offersConsent, readToastArguments, type Activation } from './format';
import type { Presenter } from './notifier';

const MOST_RETAINED = 100;
/** On Linux nobody can withdraw what a killed Belfry has left, so "Running" does not stay. */
const PROGRESS_STAYS_MS = 30 * SECOND;

export interface PresenterOptions {
  Notification: typeof Notification;
  platform: NodeJS.Platform;
  icon: string;
  language(): Language;
  onActivate(activation: Activation): void;
  onFailure(): void;
}

/** Shows alerts as the system's notifications, and reports clicks on them. */
export class SystemPresenter implements Presenter {
  /** Kept past `close`: Windows fires that on a timeout, and a collected one hears no click. */
  readonly #retained = new Map<string, Notification>();
  #lastActivation: { key: string; at: number } | null = null;

  constructor(private readonly options: PresenterOptions) {}

  /** Hears clicks on the notifications that an earlier launch left in the notification centre. */
  async adoptEarlier(): Promise<void> {
    const { Notification, platform } = this.options;
    if (platform === 'win32') {
      Notification.handleActivation((toast) => this.#activate(readToastArguments(toast.arguments)));
    } else if (platform === 'darwin') {
      for (const earlier of await Notification.getHistory()) {
        if (!this.#retained.has(earlier.id)) this.#retain(earlier.id, earlier);
      }
    }
  }

  show(alert: Alert): void {
    const { Notification, platform, icon } = this.options;
    const language = this.options.language();
    const notification = new Notification({
      ...notificationOptions(alert, language, platform),
      ...(platform === 'linux' && { icon }),
    });
    // Linux has no buttons, so there the title says that a click accepts.
    const isOneButton = platform === 'linux' && offersConsent(alert, language, platform);
    this.#retain(alert.key, notification, isOneButton);
    notification.show();
    if (platform === 'linux' && alert.tone === 'progress')
      setTimeout(() => {
        if (this.#retained.get(alert.key) === notification) this.withdraw(alert.key);
      }, PROGRESS_STAYS_MS);
  }

  withdraw(key: string): void {
    this.#retained.get(key)?.close();
    this.#retained.delete(key);
  }

  #retain(key: string, notification: Notification, isOneButton = false): void {
    this.withdraw(key);
    this.#retained.set(key, notification);
    const [oldest] = this.#retained.keys();
    if (oldest && this.#retained.size > MOST_RETAINED) this.withdraw(oldest);
    notification.on('click', () => this.#activate({ key, button: isOneButton }));
    notification.on('action', () => this.#activate({ key, button: true }));
    notification.on('failed', () => this.options.onFailure());
  }

  /** On Windows one click can arrive by both ways. */
  #activate(activation: Activation): void {
    const last = this.#lastActivation;
    const at = performance.now();
    this.#lastActivation = { key: activation.key, at };
    const repeated = last?.key === activation.key && at - last.at < SECOND;
    if (!repeated || this.options.platform !== 'win32') this.options.onActivate(activation);
  }
}
