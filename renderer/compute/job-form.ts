import { create } from 'zustand';
import { gridOf } from '../../shared/domain/job-terms.ts';
import type { JobRequest } from '../../shared/domain/job.ts';
import { type BackendKind, RESOURCES_OF, type Resources } from '../../shared/domain/machine.ts';

export type ResourceFields = Partial<Record<keyof Resources, string>>;

export interface JobForm {
  machine?: string;
  command?: string;
  inputs?: string;
  exclude?: string;
  grid?: string;
  maxCost?: string;
  resources?: ResourceFields;
}

export const NUMBERS: readonly (keyof Resources)[] = ['cpus', 'parallel', 'price'];

/** By project. It outlasts a look at another job, and is the start of the next one. */
export const useJobForms = create<Record<string, JobForm>>(() => ({}));

function linesOf(text = ''): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

/** What was typed for another kind of machine is left out. */
export function resourcesOf(backend: BackendKind, fields: ResourceFields = {}): Resources {
  return Object.fromEntries(
    RESOURCES_OF[backend].flatMap((name): [string, unknown][] => {
      const text = fields[name]?.trim();
      if (!text) return [];
      if (name === 'modules') return [[name, text.split(/[\s,]+/).filter(Boolean)]];
      return [[name, NUMBERS.includes(name) ? Number(text) : text]];
    }),
  );
}

export function requestOf(
  form: JobForm,
  { name, backend }: { name: string; backend: BackendKind },
): JobRequest {
  return {
    machine: name,
    command: form.command ?? '',
    folder: '',
    inputs: linesOf(form.inputs),
    outputs: [],
    exclude: linesOf(form.exclude),
    grid: gridOf(linesOf(form.grid)),
    resources: resourcesOf(backend, form.resources),
    maxCost: form.maxCost ? Number(form.maxCost) : undefined,
  };
}
