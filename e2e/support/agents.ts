import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { cachedFolder } from './agent-programs.ts';
import type { Sandbox } from './sandbox.ts';
import { writeFiles } from './scratch.ts';
import { SCRIPTED_KEY, type ScriptedModel } from './scripted-model.ts';

export const OTHER_AGENTS = ['claude', 'codex', 'gemini', 'pi'];

/** Each agent's own configuration, below the home folder, that sends it to the scripted model and nowhere else. */
export function configurationFor(model: ScriptedModel): Record<string, string> {
  const models = [
    { id: 'm1', input: ['text', 'image'] },
    { id: 'm2', reasoning: true },
  ];
  const provider = { baseUrl: model.baseUrl, api: 'openai-completions', apiKey: SCRIPTED_KEY, models };
  return {
    '.codex/config.toml': `model = "scripted-1"
model_provider = "scripted"
check_for_update_on_startup = false
features = { plugins = false, apps = false }
analytics = { enabled = false }

[model_providers.scripted]
name = "Scripted"
base_url = "${model.baseUrl}"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
`,
    '.gemini/settings.json': JSON.stringify({
      model: { name: 'gemini-2.5-flash' },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
    }),
    '.pi/agent/models.json': JSON.stringify({ providers: { scripted: provider } }),
    '.pi/agent/settings.json': JSON.stringify({
      defaultProvider: 'scripted',
      defaultModel: 'm1',
      quietStartup: true,
    }),
  };
}

function copyByLinks(source: string, target: string): void {
  const sameDisk = statSync(source).dev === statSync(path.dirname(target)).dev;
  execFileSync('cp', [sameDisk ? '-al' : '-a', realpathSync(source), target]);
}

/** Installs the real adapters in a sandbox, signed in to the scripted model. Call it before the host starts. */
export function equipAgents(sandbox: Sandbox, model: ScriptedModel, agents = OTHER_AGENTS): void {
  mkdirSync(path.join(sandbox.stateDir, 'adapters'), { recursive: true, mode: 0o700 });
  for (const id of agents) {
    const folder = path.join(sandbox.stateDir, 'adapters', id);
    // Its own sandbox hides the state folder, so it must really lie there, as it does for users.
    if (id === 'codex') copyByLinks(cachedFolder(id), folder);
    else symlinkSync(cachedFolder(id), folder, 'junction');
  }
  writeFiles(sandbox.home, configurationFor(model));
  Object.assign(sandbox.env, {
    ANTHROPIC_BASE_URL: model.origin,
    ANTHROPIC_API_KEY: SCRIPTED_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    SCRIPTED_KEY,
    NO_BROWSER: '1',
    GOOGLE_GEMINI_BASE_URL: model.origin,
    GEMINI_API_KEY: SCRIPTED_KEY,
    PI_OFFLINE: '1',
  });
}
