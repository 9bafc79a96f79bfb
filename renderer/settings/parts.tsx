import '../fields/fields.css';
import './settings.css';
import type { ReactNode } from 'react';
import type { Text } from '../../shared/text';
import { useText } from '../state/use-text';

interface GroupProps {
  title?: Text;
  about?: Text;
  children: ReactNode;
}

export function Group({ title, about, children }: GroupProps): ReactNode {
  const t = useText();
  return (
    <section className="setting-group">
      {title && <h3>{t(title)}</h3>}
      {about && <p className="faint small">{t(about)}</p>}
      <div className="setting-list">{children}</div>
    </section>
  );
}

interface LineProps {
  label: ReactNode;
  about?: ReactNode;
  error?: string | null;
  children?: ReactNode;
}

/** Words on the left; on the right, buttons or fields that hide their own labels. */
export function Line({ label, about, error, children }: LineProps): ReactNode {
  return (
    <div className="setting-line">
      <div className="setting-words">
        <div>{label}</div>
        {about && <div className="field-description">{about}</div>}
        {error && (
          <div className="field-error selectable" role="alert">
            {error}
          </div>
        )}
      </div>
      <div className="setting-controls">{children}</div>
    </div>
  );
}
