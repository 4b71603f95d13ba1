import type { Command } from 'commander';

export function declareWorkbench(_program: Command): void {}
