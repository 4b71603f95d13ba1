import type { Command } from 'commander';

export function declareDoctor(_program: Command): void {}
