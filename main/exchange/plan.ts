import type { CrateCredits, ExportChoice } from '../../shared/domain/exchange.ts';
import type { Run } from '../../shared/domain/run.ts';
import type { ProblemReport } from '../../shared/problems/problem.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import type { Mask } from '../runs/masking.ts';
import type { LedgerSnapshot } from './ledgers.ts';
import type { Sink } from './output/member.ts';
import type { Screen } from './selection/screen.ts';
import type { Tally } from './selection/tally.ts';

/** What a format has to work with. It enters whatever it takes or leaves in the tally. */
export interface Planning {
  records: ProjectRecords;
  choice: ExportChoice & CrateCredits;
  ledger: LedgerSnapshot;
  screen: Screen;
  tally: Tally;
  mask: Mask;
}

export interface Plan {
  runs: Run[];
  cautions: ProblemReport[];
  write: (sink: Sink) => Promise<void>;
}
