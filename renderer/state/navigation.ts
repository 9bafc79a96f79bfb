import { useEffect, useEffectEvent } from 'react';
import { text } from '../../shared/text';
import type { Route } from '../../shared/window';
import { confirm } from '../ui/confirm';
import { call } from './bridge';
import { useApp } from './store';

export type RouteOf<View extends Route['view']> = Extract<Route, { view: View }>;

/** One for each part of the view that holds something unsaved. It tells whether it saved that. */
const guards = new Set<() => Promise<boolean>>();

const tellDesktop = (unsaved: boolean): void => void call('desktop.setUnsaved', { unsaved });

/** While `active`, leaving the view or closing the window asks first, unless `save` succeeds. */
export function useLeaveGuard(active: boolean, save?: () => Promise<boolean>): void {
  const trySaving = useEffectEvent(async () => (await save?.()) ?? false);
  useEffect(() => {
    if (!active) return undefined;
    const guard = (): Promise<boolean> => trySaving();
    guards.add(guard);
    tellDesktop(true);
    return () => {
      guards.delete(guard);
      tellDesktop(guards.size > 0);
    };
  }, [active]);
}

const saveAll = async (): Promise<boolean> =>
  (await Promise.all([...guards].map((guard) => guard()))).every(Boolean);

export const saveBeforeClosing = async (): Promise<void> => tellDesktop(!(await saveAll()));

const confirmDiscard = (): Promise<boolean> =>
  confirm({
    title: text('Discard your changes?', '放弃更改？'),
    body: text('What you changed here has not been saved.', '你在这里所做的更改尚未保存。'),
    action: text('Discard', '放弃更改'),
    cancel: text('Keep editing', '继续编辑'),
    danger: true,
  });

/** `force` passes the leave guard, as after saving. */
export function navigate(route: Route, { force = false, replace = false } = {}): void {
  if (JSON.stringify(route) === JSON.stringify(useApp.getState().route)) return;
  const go = (): void => useApp.setState({ route, replaced: replace });
  if (force || guards.size === 0) go();
  else void saveAll().then(async (saved) => (saved || (await confirmDiscard())) && go());
}

const kept = new Map<Route['view'], Route>();

/** Goes to a place that its view will open at from now on, as when it is one of the view's filters. */
export function navigateAndKeep(route: Route): void {
  kept.set(route.view, route);
  navigate(route);
}

export const openView = (route: Route): void => navigate(kept.get(route.view) ?? route);
