import type { Finding } from '../../../../shared/commands/host';
import type { Text } from '../../../../shared/text';

export interface Report {
  ok: boolean;
  findings: Finding[];
}

const at =
  (level: Finding['level']) =>
  (id: string, message: Text, advice: Text | null = null): Finding => ({
    id,
    level,
    message,
    advice,
  });

export const ok = at('ok');
export const warning = at('warning');
export const error = at('error');

export const report = (findings: Finding[]): Report => ({
  ok: findings.every((finding) => finding.level !== 'error'),
  findings,
});
