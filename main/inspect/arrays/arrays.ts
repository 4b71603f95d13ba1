import type { ArrayNode, ArrayPreview } from '../../../shared/domain/inspection.ts';
import { FORMATS } from '../../../shared/formats/formats.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Source } from '../source.ts';
import { type ArrayFile, MAX_LEVELS } from './array-file.ts';

const MAX_NODES = 10_000;

async function open(source: Source): Promise<ArrayFile> {
  if (FORMATS[source.format].family !== 'arrays') throw source.wrongKind('HDF5, h5ad and NetCDF files');
  // NetCDF-4 is HDF5.
  const isClassic = source.head.toString('latin1', 0, 3) === 'CDF';
  return isClassic
    ? (await import('./netcdf.ts')).openNetcdf(source)
    : await (await import('./hdf5.ts')).openHdf5(source);
}

export async function arrayTree(source: Source): Promise<{ nodes: ArrayNode[]; complete: boolean }> {
  using file = await open(source);
  const nodes = Iterator.from(file.nodes())
    .take(MAX_NODES + 1)
    .toArray();
  const listed = nodes.slice(0, MAX_NODES).filter(({ path }) => path.split('/').length <= MAX_LEVELS);
  return { nodes: listed, complete: listed.length === nodes.length };
}

export async function arrayPreview(source: Source, node: string): Promise<ArrayPreview> {
  using file = await open(source);
  const preview = file.preview(node);
  if (!preview) {
    throw new Problem('partUnknown', { path: source.path, part: node, parts: 'the paths in its tree' });
  }
  return preview;
}

export async function summariseArrays(source: Source): Promise<object> {
  const { nodes, complete } = await arrayTree(source);
  const datasets = nodes
    .filter(({ kind }) => kind === 'dataset')
    .map(({ path, shape, type }) => ({ path, shape, type }));
  const { attributes } = await arrayPreview(source, '');
  return { datasetCount: datasets.length, ...(!complete && { complete }), attributes, datasets };
}
