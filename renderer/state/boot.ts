import { call, problemOf } from './bridge';
import { mirror } from './changes';
import { navigate, saveBeforeClosing } from './navigation';
import { useApp } from './store';

export async function boot(): Promise<void> {
  window.belfry.onPush((push) => {
    if (push.kind === 'navigate') navigate(push.route);
    else if (push.kind === 'closing') void saveBeforeClosing();
    else mirror(push);
  });
  try {
    const [{ route, ...desktop }, overview] = await Promise.all([
      call('desktop.boot', {}),
      call('overview', {}),
    ]);
    useApp.setState((state) => ({
      ...desktop,
      route: route ?? state.route,
      overview: state.overview ?? overview,
    }));
  } catch (error) {
    useApp.setState({ bootProblem: problemOf(error) });
  }
}
