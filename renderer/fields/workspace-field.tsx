import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Workspace } from '../../shared/host';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { inBrowser } from '../state/store';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import type { FieldProps } from '../ui/field';
import { ComboBox } from '../ui/select';
import { matches } from './matches';
import { fieldWords } from './messages';

interface WorkspaceProps extends FieldProps {
  workspaces: readonly Workspace[];
  value: string;
  onChange: (path: string) => void;
}

/** One of DSH's workspaces, or any folder: typed, or chosen in the system's dialog. */
export function WorkspaceField({ workspaces, value, ...props }: WorkspaceProps): ReactNode {
  const t = useText();
  const known = workspaces.some(({ path }) => path === value);
  const options = workspaces
    .filter(({ path, title }) => known || matches(`${path} ${title}`, value))
    .map(({ path, title }) => ({ id: path, label: title, description: path }));
  const chooseFolder = async (): Promise<void> => {
    const path = await call('desktop.chooseFolder', {});
    if (path !== null) props.onChange(path);
  };
  return (
    <>
      <ComboBox
        {...props}
        allowsCustomValue
        className="wide"
        placeholder={t(fieldWords.workspacePlaceholder)}
        options={options}
        value={known ? value : null}
        inputValue={value}
        onInputChange={props.onChange}
      />
      {!inBrowser && (
        <IconButton
          variant="secondary"
          icon={FolderOpen}
          label={t(fieldWords.chooseFolder)}
          onPress={() => attempt(chooseFolder())}
        />
      )}
    </>
  );
}
