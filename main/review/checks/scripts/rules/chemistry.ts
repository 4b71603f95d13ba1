import { messageOf } from '../../../../../shared/problems/problem.ts';
import { type Script, wordsIn } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Hit, type Rule } from './rule.ts';

const MAX_SMILES = 1000;
const READS_SMILES = /^(MolFromSmiles|parse\.smiles|CanonSmiles)$/;
const HOLDS_SMILES = /(^|[._])smiles(_?(list|strings?|dict))?$/i;
/** A column, a file or a placeholder. */
const NOT_A_MOLECULE = /smiles|_|\{|^$|\.(csv|tsv|smi|txt)$/i;
/** For others, toolkits disagree on what is possible. */
const STRICT_ELEMENTS = /^[CNOF]$/;
const KINETIC = /^(v_?max|k_?cat|k_?(on|off|obs|deg|el)|b_?max|[ei]c_?50|k_?m)$/i;

function smilesIn(script: Script): Term[] {
  const values = [
    ...script.all('call', READS_SMILES).flatMap(({ parts }) => parts.slice(0, 1)),
    ...script
      .all('assignment')
      .flatMap(({ parts: [target, value] }) => (value && HOLDS_SMILES.test(target?.name ?? '') ? value : [])),
    ...script.terms.flatMap(({ named }) =>
      [...named].flatMap(([name, value]) => (HOLDS_SMILES.test(name) && value.is('list') ? value : [])),
    ),
  ].map((term) => script.valueOf(term));
  const strings = values.flatMap((value) =>
    value.is('list') ? [...value.parts, ...value.named.values()] : value,
  );
  return [...new Set(strings)]
    .filter((term) => term.is('string') && !NOT_A_MOLECULE.test(term.name))
    .slice(0, MAX_SMILES);
}

async function faultOf(typed: string): Promise<string | undefined> {
  const { Molecule } = await import('openchemlib');
  // A name may follow it.
  const [smiles = ''] = typed.replaceAll('\\\\', '\\').trim().split(/\s/);
  if (smiles.split('(').length !== smiles.split(')').length) return 'its brackets do not pair up';
  try {
    const molecule = Molecule.fromSmiles(smiles, { noCoordinates: true, noStereo: true });
    molecule.ensureHelperArrays(Molecule.cHelperNeighbours);
    for (let atom = 0; atom < molecule.getAtoms(); atom += 1) {
      const [element, bonds] = [molecule.getAtomLabel(atom), molecule.getOccupiedValence(atom)];
      if (STRICT_ELEMENTS.test(element) && bonds > molecule.getMaxValence(atom) && !/\*|->|<-/.test(smiles)) {
        return `one ${element} has ${bonds} bonds`;
      }
    }
    return undefined;
  } catch (error) {
    return messageOf(error)
      .replace(/^.*SmilesParser: /, '')
      .replace(/[;.]? position:.*/i, '');
  }
}

export const impossibleSmiles: Rule = {
  check: 'domain.smiles',
  severity: 'warning',
  async find(script) {
    const hits: Hit[] = [];
    for (const at of smilesIn(script)) {
      const fault = await faultOf(at.name);
      if (fault) {
        hits.push({
          at,
          message: `${code({ text: at.name })} is no possible molecule: ${fault}. Correct the SMILES.`,
        });
      }
    }
    return hits;
  },
};

function parametersOf(script: Script, fit: Term): string[] {
  const given =
    fit.given('f', 'formula') ??
    fit.parts.find((part) => script.language === 'python' || part.text.includes('~'));
  const model = given && script.valueOf(given);
  const defined = model?.is('name')
    ? script.all('function').findLast(({ name }) => name === model.name)
    : model;
  const listed = defined?.is('function') ? defined.parts[0] : defined;
  return listed?.within().map(({ name }) => name) ?? [];
}

export const unboundedKinetics: Rule = {
  check: 'domain.kinetic-bounds',
  severity: 'note',
  find: (script) =>
    script.all('call', /^(curve_fit|nls|nlsLM)$/).flatMap((at) => {
      const names = at.given('bounds', 'lower') ? [] : parametersOf(script, at);
      const constants = [...new Set(names.filter((name) => KINETIC.test(name)))];
      // In lower case and alone, it is kilometres.
      if (
        constants.every((name) => name === 'km') ||
        names.some((name) => wordsIn(name)[0] === 'log' && name !== 'log')
      ) {
        return [];
      }
      const bound = script.language === 'r' ? '`lower`, with `algorithm = "port"`' : '`bounds=(0, np.inf)`';
      return {
        at,
        message: `Nothing keeps ${constants.map((text) => code({ text })).join(' and ')} from being fitted below zero. Give ${bound}, or check the estimates.`,
      };
    }),
};
