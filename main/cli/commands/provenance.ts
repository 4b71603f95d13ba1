import type { Command } from 'commander';

export function declareProvenance(_program: Command): void {}
