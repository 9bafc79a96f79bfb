import type { Verification } from '../run';
import { text, type Text } from '../text';

export function verificationLabel({ passed, fixes }: Verification): Text {
  const after = fixes === 0 ? '' : ` after ${fixes} ${fixes === 1 ? 'fix' : 'fixes'}`;
  return text(
    `Verification ${passed ? 'passed' : 'failed'}${after}`,
    `${fixes === 0 ? '' : `修复 ${fixes} 次后`}验证${passed ? '通过' : '未通过'}`,
  );
}
