/** Buttons with only an icon are left out, since one that steps or pages is meant to be clicked fast. */
const ACTS = '.button:not([data-icon-only]), [role=menuitem]';

/**
 * Makes a double click on a button one click. The first has often changed the view by the time
 * that the second lands, which would then act on something else. Returns the function that ends it.
 */
export function takeDoubleClicksAsOne(): () => void {
  const listening = new AbortController();
  let hasActed = false;
  function onMouse(event: MouseEvent): void {
    if (event.detail === 1 && event.type === 'mousedown')
      hasActed = event.target instanceof Element && event.target.closest(ACTS) !== null;
    if (event.detail < 2 || !hasActed) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    document.addEventListener(type, onMouse, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
