import { z } from 'zod';
import { ProjectPath } from '../domain/common.ts';
import { Project } from '../domain/project.ts';
import { method } from './method.ts';

export const examples = {
  run: method('operate', 'POST /examples/{name}', 'Copy an example into the workspace, and run and record it')
    .input(z.object({ name: z.enum(['puromycin']) }))
    .output(z.object({ project: Project, figure: ProjectPath, report: ProjectPath })),
};
