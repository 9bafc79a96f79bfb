import { onChange } from './changes';
import { useApp } from './store';

/** Returns the function that stops listening. */
export const onHostBack = (listener: () => void): (() => void) =>
  onChange(({ host }) => {
    if (host && useApp.getState().overview?.host.state === 'connected') listener();
  });
