import { z } from 'zod';
import { Id, ProjectPath, Sha256 } from '../domain/common.ts';
import { Job, JobLog, JobPlan, JobRequest, JobSummary } from '../domain/job.ts';
import { MachineChoice, MachineStanding, SignInPrompt } from '../domain/machine.ts';
import { RunEnvironment } from '../domain/run.ts';
import { method } from './method.ts';

const mayAsk = z.boolean().default(false).describe('A person is there to answer `machines.prompts`');
const Named = z.object({ name: z.string().min(1).max(100) });

export const machines = {
  list: method('view', 'GET /machines', 'List the machines that jobs can run on').output(
    z.array(MachineStanding),
  ),

  suggest: method('administer', 'GET /machine-suggestions', 'List the hosts in the SSH configuration')
    .input(z.object({ sshConfig: z.string().optional() }))
    .output(z.array(z.string())),

  add: method('administer', 'POST /machines', 'Probe a machine and add it, or replace one of the same name')
    .input(MachineChoice.extend({ mayAsk }))
    .output(MachineStanding),

  probe: method('operate', 'POST /machines/{name}/probe', 'Sign in if need be, and see what it has')
    .input(Named.extend({ mayAsk }))
    .output(MachineStanding),

  clean: method('operate', 'POST /machines/{name}/clean', 'Remove the inputs and job folders that it holds')
    .input(Named.extend({ mayAsk }))
    .output(z.void()),

  remove: method('administer', 'DELETE /machines/{name}', 'Forget a machine, and close its connection')
    .input(Named.extend({ force: z.boolean().default(false).describe('Give up its jobs as unknown') }))
    .output(z.void()),

  prompts: method('operate', 'GET /machine-prompts', 'List what ssh is asking').output(z.array(SignInPrompt)),

  answer: method('operate', 'POST /machine-prompts/{id}', 'Answer ssh. The answer is not kept')
    .input(z.object({ id: Id, secret: z.string().max(1000).nullable().describe('Null gives up') }))
    .output(z.void()),
};

const ALL = '/projects/{projectId}/jobs';
const ONE = `${ALL}/{jobId}` as const;
const Reference = z.object({ projectId: Id, jobId: Id });
const restricted = z
  .array(ProjectPath)
  .default([])
  .describe('The restricted files that a person has let leave');

/** A recorded run that is to be repeated on its machine. */
export const Repetition = z.object({
  projectId: Id,
  jobId: Id,
  run: Id,
  restricted,
  /** For a reproduction: the folder that takes its results, and where the bytes of each input are. */
  scratch: z.object({ folder: z.string(), sources: z.record(ProjectPath, z.string()) }).optional(),
});
export type Repetition = z.infer<typeof Repetition>;

export const Repeated = z.object({ job: Job, log: z.string(), environment: RunEnvironment.optional() });
export type Repeated = z.infer<typeof Repeated>;

export const jobs = {
  list: method('view', `GET ${ALL}`, "List a project's jobs, newest first")
    .input(z.object({ projectId: Id }))
    .output(z.array(JobSummary)),

  plan: method('operate', 'POST /projects/{projectId}/job-plans', 'See what a job would send and cost')
    .input(JobRequest.extend({ projectId: Id }))
    .output(JobPlan),

  submit: method('operate', `POST ${ALL}`, 'Approve a plan, and start its job')
    .input(
      JobRequest.extend({
        projectId: Id,
        jobId: Id.optional().describe('Choose the id, so that a retry starts no second job'),
        approved: Sha256.describe("The plan's digest"),
        restricted,
        mayAsk,
      }),
    )
    .output(Job),

  repeat: method(
    'administer',
    'POST /projects/{projectId}/job-repetitions',
    'Do a step of a rebuild or a reproduction',
  )
    .input(Repetition.extend({ mayAsk }))
    .output(Repeated),

  get: method('view', `GET ${ONE}`, 'Read its plan and its arms').input(Reference).output(Job),

  log: method('view', `GET ${ONE}/log`, "Read the end of an arm's output")
    .input(Reference.extend({ arm: z.int().min(0).default(0), from: z.int().min(0).default(0) }))
    .output(JobLog),

  cancel: method('operate', `POST ${ONE}/cancel`, 'Stop it. What it has written is still fetched')
    .input(Reference)
    .output(Job),

  retry: method(
    'operate',
    `POST ${ONE}/retry`,
    'Run again the arms that did not complete, on the same inputs',
  )
    .input(Reference.extend({ restricted, mayAsk }))
    .output(Job),
};
