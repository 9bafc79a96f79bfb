import { useState, type ReactNode } from 'react';
import { OPTIONS } from '../../../shared/task';
import { text } from '../../../shared/text';
import { useText } from '../../state/use-text';
import { TextArea } from '../../ui/text-field';
import { Row, useForm } from '../form';

const HINT = text(
  'Ignored files that the agent needs, one path or pattern a line, beside those in .worktreeinclude. They stay out of the change.',
  '智能体需要的被忽略文件，每行一个路径或通配模式；.worktreeinclude 中列出的也会复制。它们不算作改动。',
);

const pathsIn = (lines: string): string[] => lines.split('\n').flatMap((line) => line.trim() || []);

export function CopyRow(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  // The draft has no place for the empty line that is about to be typed on.
  const [typed, setTyped] = useState('');
  const stored = draft.copy.join('\n');
  return (
    <Row>
      <TextArea
        mono
        rows={1}
        className="wide"
        label={t(OPTIONS.copy.label)}
        description={t(HINT)}
        placeholder=".env"
        value={pathsIn(typed).join('\n') === stored ? typed : stored}
        error={errorAt('copy')}
        onChange={(lines) => {
          setTyped(lines);
          edit({ copy: pathsIn(lines) });
        }}
      />
    </Row>
  );
}
