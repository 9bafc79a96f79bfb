import { text } from '../text';

export const permissionLabels = {
  'read-only': text('Read-only', '只读'),
  'workspace-write': text('Can change files', '可修改文件'),
};
