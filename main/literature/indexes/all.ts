import type { LiteratureSourceId } from '../../../shared/domain/source.ts';
import { arxiv } from './arxiv.ts';
import { biorxiv } from './biorxiv.ts';
import { crossref } from './crossref.ts';
import { datacite } from './datacite.ts';
import { doi } from './doi.ts';
import { europepmc } from './europepmc.ts';
import type { Index } from './index.ts';
import { openalex } from './openalex.ts';
import { pubmed } from './pubmed.ts';
import { semanticscholar } from './semanticscholar.ts';

export const INDEXES: Record<LiteratureSourceId, Index> = {
  crossref,
  pubmed,
  europepmc,
  datacite,
  biorxiv,
  arxiv,
  openalex,
  semanticscholar,
  doi,
};

/** For each kind of identifier, the one source that can say that it does not exist. */
export const REGISTRIES: Record<string, LiteratureSourceId> = {
  doi: 'doi',
  pmid: 'pubmed',
  pmcid: 'europepmc',
  arxiv: 'arxiv',
};
