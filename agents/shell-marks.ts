/** What Claude Code, Codex, Gemini CLI and OpenCode set for their own commands, in Benchtop or outside it. */
export const SHELL_MARKS: Record<string, string> = {
  CLAUDECODE: 'claude',
  CODEX_THREAD_ID: 'codex',
  GEMINI_CLI: 'gemini',
  OPENCODE: 'opencode',
};
