import { z } from 'zod';
import { Sha256, Timestamp } from './common.ts';

/** In the order in which their records are trusted. */
export const LiteratureSourceId = z.enum([
  'crossref',
  'pubmed',
  'europepmc',
  'datacite',
  'biorxiv',
  'arxiv',
  'openalex',
  'semanticscholar',
  'doi',
]);
export type LiteratureSourceId = z.infer<typeof LiteratureSourceId>;

export const DataSourceId = z.enum([
  'clinicaltrials',
  'myvariant',
  'materials',
  'fred',
  'swpc',
  'openmeteo',
  'usgs',
]);
export type DataSourceId = z.infer<typeof DataSourceId>;

/** A public service that Benchtop asks by itself. */
export const SourceId = z.enum([...LiteratureSourceId.options, ...DataSourceId.options]);
export type SourceId = z.infer<typeof SourceId>;

export const Source = z.object({
  id: SourceId,
  name: z.string(),
  kind: z.enum(['literature', 'data']),
  host: z.string().describe('Where its requests go'),
  on: z.boolean(),
  key: z.object({ isRequired: z.boolean(), isSet: z.boolean(), signUp: z.string() }).nullable(),
  mirror: z.string().nullable(),
});
export type Source = z.infer<typeof Source>;

const WebAddress = z.url({ protocol: /^https?$/ }).max(2000);

export const SourceChange = z.object({
  on: z.boolean().optional(),
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{8,500}$/, 'a key is 8 to 500 plain characters, with no spaces')
    .nullish(),
  mirror: WebAddress.nullish().describe("An address that stands in for the service's own host"),
});
export type SourceChange = z.infer<typeof SourceChange>;

export const NetworkChange = z.object({
  contact: z.email().max(200).nullish().describe('Some services are more generous to those who give one'),
  proxy: WebAddress.nullish().describe('Without it, HTTPS_PROXY and HTTP_PROXY count'),
});
export type NetworkChange = z.infer<typeof NetworkChange>;

export const SourceSetup = z.object({
  sources: z.array(Source),
  contact: z.string().nullable(),
  proxy: z.string().nullable().describe('Without its password'),
});
export type SourceSetup = z.infer<typeof SourceSetup>;

/** What a service answered. The address holds no key and no contact. */
export const Receipt = z.object({
  url: z.string(),
  time: Timestamp,
  status: z.int(),
  sha256: Sha256,
  size: z.int(),
});
export type Receipt = z.infer<typeof Receipt>;
