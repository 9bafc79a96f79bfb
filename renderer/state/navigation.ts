import { useEffect } from 'react';
import { text } from '../../shared/text';
import type { Route } from '../../shared/window';
import { confirm } from '../ui/confirm';
import { call } from './bridge';
import { useApp } from './store';

export type RouteOf<View extends Route['view']> = Extract<Route, { view: View }>;

let unsaved = false;

function setUnsaved(value: boolean): void {
  unsaved = value;
  void call('desktop.setUnsaved', { unsaved: value });
}

/** While `active`, leaving the view or closing the window asks first. */
export function useLeaveGuard(active: boolean): void {
  useEffect(() => {
    if (!active) return undefined;
    setUnsaved(true);
    return () => setUnsaved(false);
  }, [active]);
}

/** `force` passes the leave guard, as after saving. */
export function navigate(route: Route, { force = false, replace = false } = {}): void {
  if (JSON.stringify(route) === JSON.stringify(useApp.getState().route)) return;
  if (force || !unsaved) {
    useApp.setState({ route, replaced: replace });
    return;
  }
  void confirm({
    title: text('Discard your changes?', '放弃更改？'),
    body: text('What you changed here has not been saved.', '你在这里所做的更改尚未保存。'),
    action: text('Discard', '放弃更改'),
    cancel: text('Keep editing', '继续编辑'),
    danger: true,
  }).then((leave) => {
    if (leave) useApp.setState({ route, replaced: false });
  });
}
