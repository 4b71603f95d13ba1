import { t } from 'i18next';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { DataFile } from '../../../../../shared/api/inspect.ts';
import type { Molecule } from '../../../../../shared/domain/structures.ts';
import { shorten } from '../../../../../shared/wording.ts';
import { useLiveFile, useReading } from '../../../../files/reading.ts';
import { api } from '../../../../host/connection.ts';
import { updatePaneState } from '../../../../layout/store.ts';
import { Button } from '../../../../ui/Button.tsx';
import { colourOf, useLook } from '../../../../ui/theme.ts';
import { Controls, Readout } from '../../Controls.tsx';
import { Unreadable } from '../../Unreadable.tsx';
import type { ViewProps } from '../../view-props.ts';
import { inWorker } from '../in-worker.ts';
import { Legend } from '../Legend.tsx';
import { NeedsWebGl, Stage, useScene } from '../Stage.tsx';
import { LOBES, paletteOf } from './colours.ts';
import { MoleculeControls, recordKind } from './MoleculeControls.tsx';
import type { readStructure } from './read-structure.ts';
import { MoleculeScene } from './scene.ts';
import { MoleculeSettings, offersFor } from './settings.ts';
import type { Atom, Structure, StructureRequest } from './structure.ts';
// oxlint-disable-next-line import/default -- Vite's ?worker suffix makes the default export.
import StructureWorker from './worker.ts?worker';

const MAX_NAME = 120;

interface Loaded {
  molecule: Omit<Molecule, 'text'>;
  structure: Structure;
}

async function load(
  input: DataFile & Omit<StructureRequest, 'format' | 'text'> & { record: number },
  { signal }: { signal: AbortSignal },
): Promise<Loaded> {
  const { text, ...molecule } = await api.structures.molecule(input, { signal });
  const request = { ...input, format: molecule.format, text };
  return { molecule, structure: await inWorker<typeof readStructure>(StructureWorker, request, signal) };
}

export default function MoleculeViewer({ paneId, file, saved }: ViewProps): ReactNode {
  const { t } = useTranslation();
  const settings = MoleculeSettings.parse(saved.molecule);
  const { record, fillsCell, level, style } = settings;
  const request = { record, fillsCell, level, wantsSurface: style === 'surface' };
  const reading = useReading(useLiveFile(file), 'molecule', load, request, { keepsLast: true });
  if (!reading.data) {
    return (
      <>
        {!!reading.error && Object.values(request).some(Boolean) && (
          <Controls>
            <Button onClick={() => updatePaneState(paneId, { molecule: {} })}>
              {t('molecule.startAgain')}
            </Button>
          </Controls>
        )}
        <Unreadable file={file} query={reading} />
      </>
    );
  }
  return (
    <NeedsWebGl file={file}>
      <MoleculeControls
        {...reading.data}
        settings={settings}
        onChange={(change) => updatePaneState(paneId, { molecule: { ...settings, ...change } })}
      />
      <Drawing {...reading.data} settings={settings} isBusy={reading.isStale} />
    </NeedsWebGl>
  );
}

function Drawing({
  molecule,
  structure,
  settings,
  isBusy,
}: Loaded & { settings: MoleculeSettings; isBusy: boolean }): ReactNode {
  const { t } = useTranslation();
  const look = useLook();
  const [scene, mount] = useScene(MoleculeScene);
  const [hovered, setHovered] = useState<{ atom: Atom | undefined; of: Structure }>();
  const { atoms, patches, level, fillsCell } = structure;
  // Until a surface has come or gone, the last picture stays.
  const hasSurface = patches.some((patch) => patch.atoms);
  const wanted = settings.style === 'surface' ? undefined : settings.style;
  const offers = offersFor(structure, { ...settings, style: hasSurface ? 'surface' : wanted });
  const [style, colouring] = [offers.style.chosen, offers.colouring.chosen];
  const palette = useMemo(() => paletteOf(structure, colouring), [structure, colouring]);
  const isOwnThing = recordKind(molecule.format, structure) === 'record';
  const subject = [atoms.length, isOwnThing && molecule.record].join();

  useEffect(() => scene?.setBackground(colourOf('--surface')), [scene, look]);
  useEffect(() => {
    const onHover = (atom: Atom | undefined): void => setHovered({ atom, of: structure });
    scene?.show({ structure, subject, style, colourOf: palette.colourOf, onHover });
  }, [scene, structure, subject, style, palette]);

  const lobes = ([1, -1] as const)
    .filter((own) => patches.some(({ sign }) => sign === own))
    .map((sign) => ({ label: `${sign > 0 ? '+' : '−'}${level}`, colour: LOBES[sign] }));
  return (
    <>
      <Stage label={t('molecule.label')} scene={scene} mount={mount} isBusy={isBusy}>
        <output>{hovered?.of === structure && hovered.atom && describe(hovered.atom, structure)}</output>
        <Legend label={t('stage.legend')} entries={[...palette.legend, ...lobes]} />
      </Stage>
      <Readout>
        {molecule.name && <span>{shorten(molecule.name, MAX_NAME)}</span>}
        <span>{t('molecule.atoms', { count: molecule.atoms })}</span>
        {fillsCell && <span>{t('molecule.drawn', { count: atoms.length })}</span>}
        {structure.isFlat && <span>{t('molecule.flat')}</span>}
        {level !== undefined && lobes.length === 0 && <span>{t('molecule.noLobes')}</span>}
      </Readout>
    </>
  );
}

function describe(
  { elem, atom, resn, resi, icode = '', chain, b, x, y, z }: Atom,
  { confidence, isFlat }: Structure,
): string {
  return [
    chain?.trim() && t('molecule.chain', { chain }),
    resn && `${resn} ${resi ?? ''}${icode}`.trim(),
    atom && atom !== elem ? `${atom} (${elem})` : elem,
    Number.isFinite(b) && `${confidence?.isStated ? 'pLDDT' : 'B'} ${b}`,
    !isFlat && `${[x, y, z].map((value) => value.toFixed(2)).join(', ')} Å`,
  ]
    .filter(Boolean)
    .join(' · ');
}
