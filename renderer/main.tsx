import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './ui/themes.css';
import './ui/tokens.css';
import './ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { start } from './app/startup.ts';
import { showFailure } from './commands/failure.ts';
import { codeInAddress } from './host/access.ts';
import { followChanges } from './host/changes.ts';
import { noteLostCode } from './host/lost-code.ts';
import { queryClient } from './host/queries.ts';
import { setUpTranslation } from './locales/i18n.ts';
import { keepPlace } from './phone/place.ts';
import { followDevice } from './ui/device.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { guardComposition } from './ui/composition.ts';

setUpTranslation().catch(showFailure);
guardComposition();
followDevice();
keepPlace();
followChanges();
noteLostCode();
void start();
addEventListener('hashchange', () => {
  if (codeInAddress()) void start();
});

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <ErrorBoundary>
      <App />
    </ErrorBoundary>
  </QueryClientProvider>,
);
