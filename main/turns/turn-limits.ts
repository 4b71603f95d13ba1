import { existsSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { AgentDescriptor } from '../../agents/descriptor.ts';
import type { Bounds } from '../../agents/launch.ts';
import { newId } from '../../shared/domain/common.ts';
import type { ToolKind } from '../../shared/domain/session-event.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Petition } from '../acp/translator.ts';
import { agentHome, findAgentConfiguration } from '../agents/homes.ts';
import type { Outfit } from '../agents/outfit.ts';
import type { ProviderView } from '../models/provider-view.ts';
import type { Environment } from '../platform/environment.ts';
import { pathWithin } from '../platform/paths.ts';
import { RECORDS_FOLDER } from '../projects/project-folder.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { boundsFor, chosenSoftware, isProtected } from '../sandbox/bounds.ts';
import { Enclosure } from '../sandbox/enclosure.ts';
import { findSandbox } from '../sandbox/sandbox.ts';
import type { Restraints } from './restraints.ts';

const CHANGING: readonly ToolKind[] = ['edit', 'delete', 'move'];
const READING: readonly ToolKind[] = ['read', 'search'];

export interface Terms {
  agent: AgentDescriptor;
  root: string;
  stateDir: string;
  environment: Environment;
  providers: ProviderView;
  placement: { outfit: Pick<Outfit, 'skills'> };
  planning: boolean;
  unattended: boolean;
  network: boolean;
  restraints?: Restraints;
}

/** What a turn may do whatever anyone answers: a plan changes nothing, and an unattended turn keeps to the project. */
export class TurnLimits implements Disposable {
  /** Undefined for an ordinary turn, and where the system has no sandbox. */
  enclosure: Enclosure | undefined;
  readonly #terms: Terms;
  #configurationBefore: string[] | undefined;

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  /** Whether the agent's own commands are held to these limits. */
  get confinesCommands(): boolean {
    return this.enclosure !== undefined && this.#terms.agent.commandHook !== 'stream';
  }

  get restraints(): Restraints | undefined {
    return this.#terms.restraints;
  }

  /** Variables that the turn's commands must not inherit. */
  get withheld(): string[] {
    return this.#terms.unattended ? this.#bounds().withheld : [];
  }

  async prepare(): Promise<void> {
    const { root, environment, planning, unattended } = this.#terms;
    if (unattended) this.#configurationBefore = findAgentConfiguration(root);
    const sandbox = planning || unattended ? await findSandbox(environment) : undefined;
    const bounds = (): Bounds => this.#bounds();
    this.enclosure = sandbox && new Enclosure({ sandbox, root, environment, writable: !planning, bounds });
  }

  /** Undefined leaves the request to a rule, or to a person. */
  judge({ request, callKind, paths, runByHost }: Petition): Problem | 'unattended' | undefined {
    const { agent, planning, unattended } = this.#terms;
    if (this.restraints?.hasNoTools) return new Problem('planUsesNoTools');
    const named = [...paths, ...(request.outside ?? [])];
    if (callKind === 'execute') {
      // Such an agent asks only in order to leave its sandbox, or to widen it.
      if (agent.confinesItself && !runByHost && (planning || unattended)) {
        return new Problem(planning ? 'planChangesNothing' : 'sandboxNotLeft');
      }
      return this.refusalOfCommand() ?? (unattended ? 'unattended' : undefined);
    }
    if (CHANGING.includes(callKind)) {
      if (planning) return new Problem('planChangesNothing');
      return this.refusalOfEdit(named) ?? (unattended && named.length > 0 ? 'unattended' : undefined);
    }
    // Fetching from the web, and the tools of connectors, still wait for a person.
    return unattended && READING.includes(callKind) ? (this.refusalOfRead(named) ?? 'unattended') : undefined;
  }

  refusalOfCommand(): Problem | undefined {
    if (this.restraints?.hasNoTools) return new Problem('planUsesNoTools');
    return this.#terms.planning && !this.confinesCommands ? new Problem('planChangesNothing') : undefined;
  }

  refusalOfEdit(paths: string[]): Problem | undefined {
    const { root, planning, unattended } = this.#terms;
    const restrained = this.#refusalOfData(paths, 'dataReadOnly');
    if (restrained) return restrained;
    for (const file of this.#resolve(paths)) {
      const inside = pathWithin(root, file);
      if (planning && !this.#isAgentsOwnPlan(file)) return new Problem('planChangesNothing');
      if (planning) continue;
      if (inside?.split('/')[0]?.toLowerCase() === RECORDS_FOLDER) return new Problem('recordsNotEditable');
      if (
        unattended &&
        (inside === undefined ||
          isProtected(inside) ||
          this.#isHidden(file) ||
          this.#isOfSkill(file) ||
          this.#isOfEnvironment(file))
      ) {
        return new Problem('beyondUnattended', { path: file });
      }
    }
    return undefined;
  }

  /** A search of a folder outside the project would also reach the secrets below it. */
  refusalOfRead(paths: string[]): Problem | undefined {
    if (!this.#terms.unattended) return undefined;
    const holdsSecrets = (folder: string): boolean =>
      pathWithin(this.#terms.root, folder) === undefined &&
      this.#bounds().hidden.some((file) => pathWithin(folder, file));
    const secret = this.#resolve(paths).find(
      (file) => (this.#isHidden(file) && !this.#isOfSkill(file)) || holdsSecrets(file),
    );
    return secret
      ? new Problem('beyondUnattended', { path: secret })
      : this.#refusalOfData(paths, 'dataReadByCommand');
  }

  /** A sandbox can protect only files that exist, so one that has appeared is taken out of agents' way. */
  setAsideNewConfiguration(): Problem[] {
    const { root } = this.#terms;
    const added = findAgentConfiguration(root).filter(
      (name) => this.#configurationBefore?.includes(name) === false,
    );
    return added.map((name) => {
      const renamed = existsSync(path.join(root, `${name}.set-aside`))
        ? newId(`${name}.set-aside`)
        : `${name}.set-aside`;
      renameSync(path.join(root, name), path.join(root, renamed));
      return new Problem('configurationSetAside', { path: name, renamed });
    });
  }

  [Symbol.dispose](): void {
    this.enclosure?.[Symbol.dispose]();
  }

  #bounds(): Bounds {
    const { placement, restraints } = this.#terms;
    return boundsFor({ ...this.#terms, skills: placement.outfit.skills, data: restraints?.data });
  }

  #refusalOfData(paths: string[], code: 'dataReadOnly' | 'dataReadByCommand'): Problem | undefined {
    const { data = [], hasNoTools } = this.restraints ?? {};
    if (hasNoTools) return new Problem('planUsesNoTools');
    const file = this.#resolve(paths).find((each) =>
      data.some((held) => pathWithin(held, each) !== undefined),
    );
    return file ? new Problem(code, { path: pathWithin(this.#terms.root, file) ?? file }) : undefined;
  }

  #isOfSkill(file: string): boolean {
    const { skills } = this.#terms.placement.outfit;
    return skills.some((skill) => pathWithin(path.dirname(skill.file), file) !== undefined);
  }

  #isOfEnvironment(file: string): boolean {
    const { root, environment } = this.#terms;
    return chosenSoftware(root, environment).some((folder) => pathWithin(folder, file) !== undefined);
  }

  #resolve(paths: string[]): string[] {
    return paths.map((file) => realPath(path.resolve(this.#terms.root, file)));
  }

  /** A project may itself lie in a hidden folder, and then the nearer of the two counts. */
  #isHidden(file: string): boolean {
    const { root } = this.#terms;
    const isInProject = pathWithin(root, file) !== undefined;
    return this.#bounds().hidden.some(
      (hidden) =>
        pathWithin(hidden, file) !== undefined && !(isInProject && pathWithin(hidden, root) !== undefined),
    );
  }

  /** Some agents draft a plan as a file in their own folder. */
  #isAgentsOwnPlan(file: string): boolean {
    const { agent, stateDir, environment } = this.#terms;
    const homes = [
      agentHome(stateDir, agent),
      ...agent.secretFiles(environment.HOME ?? homedir(), environment),
    ];
    return homes.some((home) => /(^|\/)plans\/[^/]+\.md$/.test(pathWithin(realPath(home), file) ?? ''));
  }
}
