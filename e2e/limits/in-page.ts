import { Sandbox } from '../support/sandbox.ts';
import type { Files } from '../support/scratch.ts';
import { openFromTree, openProject } from '../ui/provenance-support.ts';
import { heavy, refused, type Trial } from './trial.ts';

/** For a limit that only the page keeps: the first of the files is opened in Chromium, which must say `words`. */
export function inPage(words: string, filesOf: (size: number) => Files): Trial {
  return heavy(
    refused(words, async (size) => {
      const [sandbox, files] = [new Sandbox(), filesOf(size)];
      sandbox.write(files);
      const { page } = await openProject(sandbox);
      const pane = await openFromTree(page, Object.keys(files)[0]);
      throw new Error(await pane.getByText(words).innerText());
    }),
  );
}
