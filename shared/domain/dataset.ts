import { z } from 'zod';
import { ProjectPath, Sha256 } from './common.ts';
import { Download } from './download.ts';
import { DataSourceId } from './source.ts';

const MAX_DATA_ROWS = 200_000;

export const DatasetField = z.object({
  name: z.string(),
  label: z.string(),
  hint: z.string().optional(),
  isRequired: z.boolean(),
  choices: z.array(z.string()).optional(),
  default: z.string().optional(),
});
export type DatasetField = z.infer<typeof DatasetField>;

/** A kind of table that a data service gives. */
export const DatasetListing = z.object({
  id: z.string(),
  source: DataSourceId,
  title: z.string(),
  on: z.boolean(),
  fields: z.array(DatasetField),
  defaultLimit: z.int(),
});
export type DatasetListing = z.infer<typeof DatasetListing>;

export const DataRequest = z.object({
  dataset: z.string().max(100),
  input: z.record(z.string(), z.union([z.string().max(2000), z.number()])).default({}),
  path: z.string().max(1000).optional().describe('In the project. Without it, a new file in data/'),
  limit: z.int().min(1).max(MAX_DATA_ROWS).optional().describe('Rows'),
});
export type DataRequest = z.infer<typeof DataRequest>;

const DataCell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const FetchedData = Download.extend({
  file: z
    .object({ path: ProjectPath, sha256: Sha256 })
    .nullable()
    .describe('Null when there were no results'),
  rows: z.int(),
  total: z.int().nullable().describe('As many as the service has, if it says'),
  columns: z.array(z.string()),
  firstRows: z.array(z.array(DataCell)).describe('With long texts cut short'),
});
export type FetchedData = z.infer<typeof FetchedData>;
