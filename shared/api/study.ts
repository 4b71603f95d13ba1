import { z } from 'zod';
import { Id, ProjectPath } from '../domain/common.ts';
import { Loop } from '../domain/loop.ts';
import { Project } from '../domain/project.ts';
import { FORM_KINDS, LISTED_KINDS } from '../domain/study-forms.ts';
import {
  Audit,
  Dashboard,
  ForkTerms,
  HandOver,
  RecordCard,
  StudyStatus,
  StudyTerms,
} from '../domain/study.ts';
import { method } from './method.ts';

const Reference = z.object({ projectId: Id });
const STUDY = '/projects/{projectId}/study';

export const study = {
  get: method('view', `GET ${STUDY}`, "Read a study's stages, audit, plans, artifacts and loop")
    .input(Reference)
    .output(Dashboard),

  set: method('operate', `PUT ${STUDY}`, 'Start the study, or change its terms')
    .input(StudyTerms.partial().extend(Reference.shape))
    .output(StudyStatus),

  records: method('view', `GET ${STUDY}/records/{kind}`, 'List the records of a kind, the newest first')
    .input(Reference.extend({ kind: z.enum(LISTED_KINDS) }))
    .output(z.array(RecordCard)),

  enter: method('operate', `POST ${STUDY}/records/{kind}`, 'Add a record, or with an id correct one')
    .input(
      Reference.extend({
        kind: z.enum(FORM_KINDS),
        id: Id.optional(),
        fields: z.record(z.string(), z.unknown()),
      }),
    )
    .output(RecordCard),

  approve: method('operate', `POST ${STUDY}/approvals`, 'Approve a compute plan, as it was shown')
    .input(
      Reference.extend({ plan: Id, revision: Id, scope: z.string(), expires: z.iso.datetime().optional() }),
    )
    .output(RecordCard),

  audit: method('operate', `POST ${STUDY}/audit`, "Audit it, with the ledger's chains, and write AUDIT.md")
    .input(Reference)
    .output(Audit),

  portal: method('operate', `POST ${STUDY}/portal`, 'Write PORTAL.html')
    .input(Reference)
    .output(z.object({ path: ProjectPath })),

  resume: method('operate', `POST ${STUDY}/resume`, 'Write RESUME.md')
    .input(Reference)
    .output(z.object({ path: ProjectPath })),

  fork: method(
    'operate',
    `POST ${STUDY}/forks`,
    'Make a project from its records, without its data or results',
  )
    .input(ForkTerms.extend(Reference.shape))
    .output(Project),

  handOff: method(
    'operate',
    `POST ${STUDY}/packets`,
    'Write a packet, which is a draft while anything blocks',
  )
    .input(Reference)
    .output(HandOver),

  stopLoop: method('operate', `POST ${STUDY}/loop/stop`, 'Decide to stop the running loop')
    .input(Reference)
    .output(Loop),
};
