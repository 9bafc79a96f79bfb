import type { ReactNode } from 'react';
import { inBrowser } from '../state/store';
import { BrowserGroup } from './browser-group';
import { generalWords as words } from './messages';
import { Group } from './parts';
import { ChoiceSetting, SwitchSetting } from './setting-fields';

export function GeneralSection(): ReactNode {
  return (
    <>
      <Group>
        <ChoiceSetting name="language" label={words.language} choices={words.languages} />
        <ChoiceSetting name="theme" label={words.theme} choices={words.themes} />
        {!inBrowser && (
          <SwitchSetting
            name="startAtLogin"
            label={words.startAtLogin}
            about={words.startAtLoginHint}
          />
        )}
        <SwitchSetting
          name="checkForUpdates"
          label={words.checkForUpdates}
          about={words.checkForUpdatesHint}
        />
      </Group>
      <BrowserGroup />
    </>
  );
}
