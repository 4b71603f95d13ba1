import { markupOf } from '../../shared/domain/manuscript.ts';
import type { Reproduction } from '../../shared/domain/reproduction.ts';
import type { ReviewedFigure } from '../../shared/domain/review.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { downloadOf } from '../provenance/downloads.ts';
import { type FileStanding, type Graph, reasonsFor, type Step } from '../provenance/graph.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import type { Figure, ReviewedDocument } from './documents/document.ts';
import { listed } from './numbers/remarks.ts';
import type { Remark } from './remark.ts';

const PICTURE = /\.(png|jpe?g|gif|webp|svg|pdf|eps|tiff?)$/i;

/** Makes a file again, and enters the verdict in the ledger. */
export type Reproduce = (path: string) => Promise<Reproduction>;

interface Request {
  document: ReviewedDocument;
  records: ProjectRecords;
  graph: Graph;
  reproduce: Reproduce | undefined;
}

type Fault = [name: string, severity: Remark['severity'], message: string];

export async function checkFigures(
  request: Request,
): Promise<{ figures: ReviewedFigure[]; remarks: Remark[]; steps: Step[] }> {
  const { document, records, graph } = request;
  const own = await ownFigures(request);
  const [figures, remarks, steps]: [ReviewedFigure[], Remark[], Step[]] = [[], own.remarks, own.steps];
  const judged = new Map<string, Reproduction | null>();
  for (const { name, file, place, passage } of [...document.figures, ...own.figures]) {
    const standing = file === undefined ? undefined : await graph.standingOf(file);
    const isFirst = file === undefined || !judged.has(file);
    let fault = standing ? faultOf(records, standing) : absenceOf(name);
    if (standing?.step && standing.sha256 && isFirst) {
      steps.push(standing.step);
      const outcome = await reproductionOf(request, standing.path, standing.sha256, !fault);
      judged.set(standing.path, outcome instanceof Problem ? null : outcome);
      fault ??= faultOfReproduction(standing.path, outcome);
    }
    if (fault && isFirst) {
      remarks.push({ check: `figure.${fault[0]}`, severity: fault[1], place, message: fault[2] });
    }
    figures.push({
      ...place,
      name,
      file: file ?? null,
      state: standing?.state ?? null,
      verdict: judged.get(file ?? '')?.verdict ?? null,
      passage,
    });
  }
  return { figures, remarks, steps };
}

/** A PDF's figures are known from the run that compiled it, and a notebook's are its outputs. */
async function ownFigures({
  document,
  graph,
}: Request): Promise<{ figures: Figure[]; remarks: Remark[]; steps: Step[] }> {
  const { kind, path, passages } = document;
  if (kind !== 'pdf') return { figures: [], remarks: [], steps: [] };
  const place = { path, page: 1, line: 1 };
  const { step, state } = await graph.standingOf(path);
  if (!step || state === 'modified') {
    const message = `Its figures were not checked, since no recorded run made this PDF as it is. Make it with \`benchtop compile\`.`;
    return {
      figures: [],
      remarks: [{ check: 'figure.unchecked', severity: 'note', place, message }],
      steps: [],
    };
  }
  const changed = step.links.filter((link) => link.changed).map(({ input }) => input.path);
  const message = `${path} was made before a change to ${listed(changed)}. Compile it again.`;
  const isCompiled = step.run.inputs.some((input) => markupOf(input.path));
  return {
    figures: step.run.inputs
      .filter((input) => isCompiled && PICTURE.test(input.path) && input.path !== path)
      .map((input) => ({ name: input.path, file: input.path, place, passage: passages.length })),
    remarks: changed.length > 0 ? [{ check: 'figure.stale', severity: 'error', place, message }] : [],
    steps: isCompiled ? [] : [step],
  };
}

function absenceOf(name: string): Fault {
  if (name === 'data:') {
    return [
      'untracked',
      'warning',
      'This picture is pasted into the text, so nothing shows how it was made. Have a script save it as a file.',
    ];
  }
  if (/^https?:/i.test(name)) {
    return [
      'untracked',
      'warning',
      `${name} is on the web, so it was not checked. Have a script make it in the project.`,
    ];
  }
  return ['missing', 'error', `The project has no file \`${name}\`. Correct the name, or make the figure.`];
}

function faultOf(records: ProjectRecords, { path, state, step, sha256 }: FileStanding): Fault | undefined {
  if (sha256 === null) return absenceOf(path);
  if (state === 'modified') {
    return [
      'edited',
      'error',
      `${path} was changed by hand after its run made it. Put the change in the script, and run that again.`,
    ];
  }
  if (state === 'stale' && step) {
    return [
      'stale',
      'error',
      `${path} is out of date because of a change to ${listed(reasonsFor(step))}. Run \`benchtop rebuild\`.`,
    ];
  }
  if (state !== 'untracked') return undefined;
  if (downloadOf(records, path, sha256)) {
    return [
      'untracked',
      'warning',
      `${path} was downloaded, and not made here. Check that the caption credits its source.`,
    ];
  }
  return [
    'untracked',
    'error',
    `No recorded run made ${path}. Make it with \`benchtop record -- COMMAND\`. If it is a photograph or a drawing, dismiss this.`,
  ];
}

async function reproductionOf(
  { records, reproduce }: Request,
  path: string,
  sha256: string,
  isSound: boolean,
): Promise<Reproduction | Problem | null> {
  if (!reproduce || !isSound) return records.index.lastReproduction(path, sha256);
  try {
    return await reproduce(path);
  } catch (error) {
    if (error instanceof Problem && error.code !== 'replayCancelled') return error;
    throw error;
  }
}

function faultOfReproduction(path: string, outcome: Reproduction | Problem | null): Fault | undefined {
  if (outcome instanceof Problem) {
    return ['unreproduced', 'error', `${path} was not made again. ${outcome.message}`];
  }
  if (outcome?.verdict !== 'different' && outcome?.verdict !== 'failed') return undefined;
  const what =
    outcome.verdict === 'failed' ? 'could not be made again' : 'came out different when it was made again';
  return ['unreproduced', 'error', `${path} ${what}. \`benchtop reproduce ${path}\` shows why.`];
}
