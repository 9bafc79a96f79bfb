// Each is loaded on its first send, with its libraries for Markdown, HTTP or SMTP.
import type { ChannelKind } from '../../../../../shared/channel';
import type { Service } from './service';

export const SERVICES: Record<ChannelKind, () => Promise<Service>> = {
  feishu: async () => (await import('./bots')).feishu,
  dingtalk: async () => (await import('./bots')).dingtalk,
  wecom: async () => (await import('./bots')).wecom,
  slack: async () => (await import('./slack')).slack,
  telegram: async () => (await import('./telegram')).telegram,
  ntfy: async () => (await import('./ntfy')).ntfy,
  email: async () => (await import('./email')).email,
  json: async () => (await import('./json')).json,
};
