import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { ProjectRecords } from '../../main/provenance/store/project-records.ts';
import { recordVersions } from '../../main/provenance/versions.ts';

// Records new files until it is killed, and prints the name of each once its record is safe.
const [root, stateDir] = process.argv.slice(2);
const records = new ProjectRecords({ root, stateDir });
for (let count = 0; ; count += 1) {
  const name = `${process.pid}-${count}`;
  writeFileSync(path.join(root, name), name.repeat(5000));
  await recordVersions(records, [name], 'save');
  process.stdout.write(`${name}\n`);
}
