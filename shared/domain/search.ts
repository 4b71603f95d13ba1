import { z } from 'zod';
import { ProjectPath } from './common.ts';

export const MAX_SEARCH_HITS = 2000;
export const MAX_SEARCHED_BYTES = 20_000_000;

export const SearchTerms = z.object({
  query: z.string().min(1).max(2000),
  regex: z.boolean().default(false),
  matchCase: z.boolean().default(false),
  wholeWord: z.boolean().default(false),
  globs: z.string().max(2000).default('').describe('Separated by commas, such as "*.py, !data"'),
});
export type SearchTerms = z.infer<typeof SearchTerms>;

export const SearchHit = z.object({
  line: z.int(),
  column: z.int().describe('From 1, in UTF-16 code units'),
  length: z.int(),
  before: z.string(),
  match: z.string(),
  after: z.string(),
});
export type SearchHit = z.infer<typeof SearchHit>;

export const SearchResult = z.object({
  files: z.array(z.object({ path: ProjectPath, hits: z.array(SearchHit) })),
  complete: z.boolean().describe('False when it stopped at its limit of hits or time'),
});
export type SearchResult = z.infer<typeof SearchResult>;
