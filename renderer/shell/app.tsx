import './shell.css';
import { useEffect, type ReactNode } from 'react';
import { I18nProvider } from 'react-aria-components';
import { useApp } from '../state/store';
import { useLocale } from '../state/use-text';
import { Confirmation } from '../ui/confirm';
import { Unloaded } from '../ui/empty-state';
import { ErrorBoundary } from '../ui/error-boundary';
import { takeDoubleClicksAsOne } from '../ui/single-click';
import { Toasts } from '../ui/toast';
import { Crashed } from './crashed';
import { Sidebar } from './sidebar';
import { View } from './views';

function Shell(): ReactNode {
  const route = useApp((state) => state.route);
  return (
    <>
      <Sidebar />
      <main className="view">
        <ErrorBoundary key={route.view} fallback={<Crashed />}>
          <View route={route} />
        </ErrorBoundary>
      </main>
    </>
  );
}

export function App(): ReactNode {
  const locale = useLocale();
  const booted = useApp((state) => state.overview !== null);
  const problem = useApp((state) => state.bootProblem);
  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);
  useEffect(() => takeDoubleClicksAsOne(), []);
  return (
    <I18nProvider locale={locale}>
      <div className="app">
        <ErrorBoundary fallback={<Crashed />}>
          {booted ? <Shell /> : <Unloaded query={{ problem, reload: () => location.reload() }} />}
        </ErrorBoundary>
      </div>
      <Confirmation />
      <Toasts />
    </I18nProvider>
  );
}
