import { Coffee, FileText, Newspaper, Radar, Wrench, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOverview } from '../state/store';
import { useLanguage, useText } from '../state/use-text';
import { Button } from '../ui/button';
import { TextArea, TextField } from '../ui/text-field';
import type { Draft } from './draft';
import { useForm } from './form';
import { editorWords as words } from './messages';
import { templatesFor, withTemplate, type Template } from './templates';

const ICONS: Record<Template['id'], LucideIcon> = {
  digest: Newspaper,
  fix: Wrench,
  watcher: Radar,
  weekly: FileText,
  reminder: Coffee,
};

/** The name and the instruction. Templates are offered only while they would overwrite neither. */
export function WordsSection({ onTemplate }: { onTemplate: (draft: Draft) => void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { deviceZone } = useOverview();
  const { draft, edit, errorAt, readOnly, taskId } = useForm();
  const reminder = draft.target.kind === 'notification';
  const zone = draft.rule.zone ?? deviceZone;
  return (
    <section className="editor-words">
      <TextField
        hideLabel
        className="editor-name"
        label={t(words.name)}
        placeholder={t(words.namePlaceholder)}
        autoFocus={taskId === null}
        isReadOnly={readOnly}
        value={draft.name}
        onChange={(name) => edit({ name })}
        error={errorAt('name')}
      />
      <TextArea
        hideLabel
        rows={reminder ? 2 : 4}
        label={t(reminder ? words.message : words.instruction)}
        placeholder={t(reminder ? words.messagePlaceholder : words.instructionPlaceholder)}
        isReadOnly={readOnly}
        value={draft.prompt}
        onChange={(prompt) => edit({ prompt })}
        error={errorAt('prompt')}
      />
      {taskId === null && draft.name === '' && draft.prompt === '' && (
        <div className="row wrap templates" role="group" aria-label={t(words.templates)}>
          {templatesFor(draft).map((template) => (
            <Button
              key={template.id}
              size="small"
              icon={ICONS[template.id]}
              onPress={() => onTemplate(withTemplate(draft, template, language, zone))}
            >
              {t(template.name)}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
