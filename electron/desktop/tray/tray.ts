import { Menu, type MenuItemConstructorOptions, type Tray } from 'electron';
import type { Overview } from '../../../shared/overview';
import { MINUTE, toIso } from '../../../shared/time';
import { builtFile } from '../assets';
import type { Desktop } from '../desktop';
import { trayMessages } from '../messages';
import { trayIconFile, trayState } from './icon';
import { trayMenu, type TrayAction, type TrayItem } from './menu';

/** Gives the function that brings the tray up to date. It touches only what has changed. */
export function setUpTray(desktop: Desktop, tray: Tray): (overview: Overview) => void {
  let shown = { icon: trayIconFile('idle', process.platform), toolTip: '', menu: '' };
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => desktop.window.show());

  function template(item: TrayItem): MenuItemConstructorOptions {
    if (item === 'separator') return { type: 'separator' };
    const { label, action, submenu } = item;
    return {
      // A lone ampersand would mark a mnemonic.
      label: label.replaceAll('&', '&&'),
      enabled: Boolean(action ?? submenu),
      ...(submenu && { submenu: submenu.map(template) }),
      ...(action && { click: () => desktop.attempt(() => perform(desktop, action)) }),
    };
  }

  return (overview) => {
    const { language } = desktop;
    const state = trayState(overview);
    const icon = trayIconFile(state, process.platform);
    const toolTip = trayMessages.states[state][language];
    const items = trayMenu(overview, language, Date.now());
    const menu = JSON.stringify(items);
    if (icon !== shown.icon) tray.setImage(builtFile('icons', icon));
    if (toolTip !== shown.toolTip) tray.setToolTip(toolTip);
    // Linux shows no change to a menu that has been set, so it is always set anew.
    if (menu !== shown.menu) tray.setContextMenu(Menu.buildFromTemplate(items.map(template)));
    shown = { icon, toolTip, menu };
  };
}

function perform(desktop: Desktop, action: TrayAction): unknown {
  const { engine, opener, language } = desktop;
  switch (action.do) {
    case 'show':
      return desktop.window.show(action.route);
    case 'open-result':
      return opener.openResult(action.runId);
    case 'cancel':
      return engine.call('runs.cancel', { id: action.runId });
    case 'run':
      return engine.call('tasks.run', { id: action.taskId });
    case 'skip':
      return engine.call('tasks.skipNext', { id: action.taskId, dueAt: action.dueAt });
    case 'accept':
    case 'reject':
      return engine.call(`proposals.${action.do}`, { id: action.proposalId });
    case 'remind':
      return engine.call('tasks.create', {
        name: trayMessages.reminderName[language],
        prompt: trayMessages.reminderText(trayMessages.span(action.minutes))[language],
        rule: { kind: 'delay', seconds: action.minutes * 60 },
        target: { kind: 'notification' },
      });
    case 'pause':
      return engine.call('schedule.pause', {
        until: action.minutes === null ? undefined : toIso(Date.now() + action.minutes * MINUTE),
      });
    case 'resume':
      return engine.call('schedule.resume', {});
    case 'open-host':
      return opener.openHost();
    case 'quit':
      return desktop.askToQuit();
  }
}
