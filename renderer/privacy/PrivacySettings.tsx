import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { useActiveProject } from '../projects/projects.ts';
import { Hint, Section, Stack } from '../ui/Arrange.tsx';
import { Card } from '../ui/Card.tsx';
import { Fact, Facts } from '../ui/Facts.tsx';
import { formatList } from '../ui/format.ts';
import { Pending } from '../ui/Pending.tsx';
import { Badge } from '../ui/Status.tsx';
import { type Outflow, outflowsOf } from './outflows.ts';

const ON_REQUEST = ['agents', 'skills', 'packages', 'pages', 'exports'] as const;

export function PrivacySettings(): ReactNode {
  const { t } = useTranslation();
  const project = useActiveProject();
  const input = { projectId: project?.id };
  const providers = useQuery(queries.models.providers.queryOptions());
  const agents = useQuery(queries.agents.list.queryOptions());
  const connectors = useQuery(queries.connectors.list.queryOptions({ input }));
  const sources = useQuery(queries.sources.get.queryOptions());
  const machines = useQuery(queries.machines.list.queryOptions());
  const rules = useQuery(queries.approvals.rules.queryOptions({ input }));
  const settings = useQuery(queries.settings.get.queryOptions());
  const memories = {
    global: useQuery(queries.memory.get.queryOptions({ input: {} })).data,
    project: useQuery(queries.memory.get.queryOptions({ input, enabled: !!project })).data,
  };
  if (
    !providers.data ||
    !agents.data ||
    !connectors.data ||
    !sources.data ||
    !machines.data ||
    !rules.data ||
    !settings.data
  ) {
    return (
      <Pending
        query={
          [providers, agents, connectors, sources, machines, rules].find(({ error }) => error) ?? settings
        }
      />
    );
  }
  const outflows = outflowsOf({
    providers: providers.data,
    agents: agents.data,
    connectors: connectors.data,
    sources: sources.data,
    machines: machines.data,
    rules: rules.data,
    settings: settings.data,
    project,
  });
  const layers = (project ? (['global', 'project'] as const) : (['global'] as const)).filter(
    (layer) => memories[layer]?.enabled && memories[layer].text.trim(),
  );
  const sent = formatList([
    t('privacy.sent.words'),
    t('privacy.sent.files'),
    t('privacy.sent.output'),
    ...layers.map((layer) => t(`privacy.sent.${layer}`)),
  ]);

  return (
    <Stack>
      <Hint>{t(project ? 'privacy.hintIn' : 'privacy.hint', { name: project?.name })}</Hint>
      {(['models', 'connectors', 'sources', 'machines', 'commands'] as const).map((group) => (
        <Section key={group} title={t(`privacy.groups.${group}`)}>
          {outflows[group].length === 0 && <p>{t('privacy.nothing')}</p>}
          {outflows[group].map((outflow) => (
            <OutflowCard
              key={`${outflow.kind} ${outflow.name} ${outflow.detail}`}
              outflow={outflow}
              sent={sent}
            />
          ))}
        </Section>
      ))}
      <ToOtherDevices />
      <Section title={t('privacy.groups.onRequest')}>
        {ON_REQUEST.map((kind) => (
          <p key={kind}>{t(`privacy.onRequest.${kind}`)}</p>
        ))}
      </Section>
    </Stack>
  );
}

function ToOtherDevices(): ReactNode {
  const { t } = useTranslation();
  const { isOwner } = useRights();
  const { data: remote } = useQuery(queries.remote.get.queryOptions({ enabled: isOwner }));
  if (isOwner && !remote) return null;
  return (
    <Section title={t('privacy.groups.remote')}>
      <p>
        {t(remote?.enabled === false ? 'privacy.remote.off' : 'privacy.remote.on')}{' '}
        {remote?.enabled && remote.lan && !remote.tls && t('privacy.remote.plain')}
      </p>
    </Section>
  );
}

function OutflowCard({
  outflow: { kind, name, detail, isDefault },
  sent,
}: {
  outflow: Outflow;
  sent: string;
}): ReactNode {
  const { t } = useTranslation();
  const words = { name, sent, place: detail ?? t('privacy.ownServers', { name }) };
  return (
    <Card
      title={t(`privacy.kinds.${kind}.title`, words)}
      badge={isDefault && <Badge>{t('privacy.default')}</Badge>}
    >
      <Facts>
        {(['whom', 'what', 'when'] as const).map((part) => (
          <Fact key={part} label={t(`privacy.${part}`)}>
            {t(`privacy.kinds.${kind}.${part}`, words)}
          </Fact>
        ))}
      </Facts>
    </Card>
  );
}
