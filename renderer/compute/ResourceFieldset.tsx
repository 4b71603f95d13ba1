import { type ReactNode, useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { Machine, Resources } from '../../shared/domain/machine.ts';
import { TextField } from '../ui/Field.tsx';
import styles from './Compute.module.css';
import { NUMBERS, type ResourceFields } from './job-form.ts';

interface ResourceFieldsetProps {
  names: readonly (keyof Resources)[];
  fields: ResourceFields;
  /** Its usual values and its partitions are offered. */
  machine?: Machine;
  onChange: (fields: ResourceFields) => void;
}

export function ResourceFieldset({ names, fields, machine, onChange }: ResourceFieldsetProps): ReactNode {
  const { t } = useTranslation();
  const listId = useId();
  const partitions = machine?.probe?.slurm?.partitions ?? [];
  const usual: Resources = {
    time: '1h',
    partition: partitions.find(({ isDefault }) => isDefault)?.name,
    ...machine?.defaults,
  };
  return (
    <div className={styles.fields}>
      {names.map((name) => (
        <div key={name} className={name === 'setup' ? styles.wide : undefined}>
          <TextField
            label={t(`compute.resource.${name}`)}
            placeholder={[usual[name] ?? t(`compute.example.${name}`)].flat().join(' ')}
            list={name === 'partition' ? listId : undefined}
            value={fields[name] ?? ''}
            onChange={({ target }) => onChange({ ...fields, [name]: target.value })}
            {...(NUMBERS.includes(name) && {
              type: 'number',
              ...(name === 'price' ? { min: 0, step: 'any' } : { min: 1 }),
            })}
          />
        </div>
      ))}
      <datalist id={listId}>
        {partitions.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
    </div>
  );
}
