import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Run, RunEnvironment } from '../../shared/domain/run.ts';
import { Disclosure, Fact, Facts, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatBytes } from '../ui/format.ts';

const FIRST_PACKAGES = 40;

export function Environment({
  environment,
  machine,
  variables = {},
}: {
  environment: RunEnvironment;
  machine: string | undefined;
  variables: Run['variables'];
}): ReactNode {
  const { t } = useTranslation();
  const { interpreters, packages, programs, git, platform, release, architecture } = environment;
  const summary = [
    ...interpreters.map(({ name, version }) => `${name} ${version}`),
    packages.length > 0 && t('environment.packageCount', { count: packages.length }),
    platform,
  ];
  const hardware = [
    environment.processor,
    t('environment.cores', { count: environment.cores }),
    t('environment.memory', { size: formatBytes(environment.memoryBytes) }),
  ];
  return (
    <Disclosure label={summary.filter(Boolean).join(' · ')}>
      <Facts>
        {interpreters.map(({ name, version, path }) => (
          <Fact key={path} label={name}>
            <Inline>
              {version} <Quiet>{path}</Quiet>
            </Inline>
          </Fact>
        ))}
        {packages.length > 0 && (
          <Fact label={t('environment.packages')}>
            <ShortList items={packages} first={FIRST_PACKAGES}>
              {({ name, version, language }) => (
                <Inline>
                  {name} {version} {interpreters.length > 1 && <Quiet>{language}</Quiet>}
                </Inline>
              )}
            </ShortList>
          </Fact>
        )}
        {programs.length > 0 && <Fact label={t('environment.programs')}>{programs.join(', ')}</Fact>}
        <Fact label={t('environment.computer')}>
          {[machine, `${platform} ${release}`, architecture].filter(Boolean).join(' · ')}
        </Fact>
        <Fact label={t('environment.hardware')}>{hardware.filter(Boolean).join(' · ')}</Fact>
        {git && (
          <Fact label={t('environment.git')}>
            <Inline>
              <code>{git.revision}</code> <Quiet>{git.branch}</Quiet>
            </Inline>
          </Fact>
        )}
        {Object.keys(variables).length > 0 && (
          <Fact label={t('environment.variables')}>
            <ShortList items={Object.entries(variables)}>
              {([name, value]) => (
                <code>
                  {name}={value}
                </code>
              )}
            </ShortList>
          </Fact>
        )}
      </Facts>
    </Disclosure>
  );
}
