import { BrokenSoftLink, Dataset, ExternalLink, File, Group, type Metadata, ready } from 'h5wasm/node';
import type { ArrayNode, ArrayPreview } from '../../../shared/domain/inspection.ts';
import { float32Text } from '../../../shared/formats/cells.ts';
import { FormatError } from '../../../shared/formats/format-error.ts';
import type { Source } from '../source.ts';
import { type ArrayFile, cornerOf, MAX_LEVELS, shownAttribute, shownValue } from './array-file.ts';

/** These tie dimensions to datasets, and hold addresses in the file. */
const BOOKKEEPING = /^(DIMENSION_LIST|REFERENCE_LIST|_Netcdf4\w+)$/;
const CLASSES = [
  'int',
  'float',
  'time',
  'string',
  'bitfield',
  'opaque',
  'compound',
  'reference',
  'enum',
  'list',
  'array',
];

export async function openHdf5(source: Source): Promise<ArrayFile> {
  const library = await ready;
  library.activate_throwing_error_handler();
  let file: File;
  try {
    file = new File(source.file, 'r');
  } catch (error) {
    throw new FormatError(
      /truncated/.test(String(error)) ? 'it is shorter than its header says' : 'its header is damaged',
    );
  }
  return {
    nodes: () => nodesOf(file),
    // Only what the tree lists is read, since a path through an external link would open another file.
    preview: (path) =>
      path === '' || nodesOf(file).some((node) => node.path === path) ? previewOf(file, path) : undefined,
    [Symbol.dispose]: () => void file.close(),
  };
}

function* nodesOf(file: File): Generator<ArrayNode> {
  const groups: [Group, string[]][] = [[file, []]];
  for (const [group, above] of groups) {
    for (const name of group.keys()) {
      const path = [...above, name].join('/');
      const entity = group.get(name);
      if (entity instanceof Dataset) {
        yield { path, kind: 'dataset', shape: entity.shape ?? [], type: typeOf(entity.metadata) };
      } else if (entity instanceof ExternalLink) {
        yield { path, kind: 'link', type: `${entity.filename}:${entity.obj_path}` };
      } else if (entity instanceof BrokenSoftLink) yield { path, kind: 'link', type: entity.target };
      else if (entity instanceof Group) {
        yield { path, kind: 'group' };
        // One level more than is listed shows that the tree goes on.
        if (above.length < MAX_LEVELS) groups.push([entity, [...above, name]]);
      }
    }
  }
}

function typeOf({ type, size, signed, enum_type }: Metadata): string {
  const name = CLASSES[type] ?? 'unknown';
  if (name === 'int' || name === 'float') return `${name === 'int' && !signed ? 'u' : ''}${name}${size * 8}`;
  return Object.keys(enum_type?.members ?? {}).join() === 'FALSE,TRUE' ? 'bool' : name;
}

function attributesOf(entity: Dataset | Group): Record<string, string> {
  const own = Object.entries(entity.attrs)
    .filter(([name]) => !BOOKKEEPING.test(name))
    .map(([name, { value, metadata }]) => [name, shownAttribute(value, typeOf(metadata) === 'float32')]);
  return { ...(entity instanceof Dataset && structureOf(entity)), ...Object.fromEntries(own) };
}

/** The names of a dataset's dimensions and of its records' fields, where it has them. */
function structureOf(dataset: Dataset): Record<string, string> {
  const dimensions = (dataset.shape ?? []).map((_, at) =>
    dataset.get_attached_scales(at)[0]?.split('/').at(-1),
  );
  const fields = dataset.metadata.compound_type?.members.map(({ name }) => name);
  return {
    ...(dimensions.some(Boolean) && { dimensions: dimensions.map((name) => name ?? '?').join(', ') }),
    ...(fields && { fields: fields.join(', ') }),
  };
}

function previewOf(file: File, path: string): ArrayPreview {
  const entity = path === '' ? file : file.get(path);
  if (!(entity instanceof Dataset || entity instanceof Group)) return { attributes: {}, rows: [] };
  const attributes = attributesOf(entity);
  if (!(entity instanceof Dataset) || !entity.shape || entity.shape.includes(0)) {
    return { attributes, rows: [] };
  }
  if (entity.shape.length === 0) {
    return { attributes, rows: [[shownAttribute(entity.value, typeOf(entity.metadata) === 'float32')]] };
  }

  const corner = cornerOf(entity.shape);
  const values = entity.slice(corner.map((length) => [0, length])) as ArrayLike<unknown>;
  const fields = entity.metadata.compound_type?.members;
  if (fields && corner.length === 1) {
    const rowOf = (record: unknown[]): string[] =>
      fields.map((field, at) => shownAttribute(record[at], typeOf(field) === 'float32'));
    return { attributes, rows: Array.from(values as unknown[][], rowOf) };
  }
  const cells =
    values instanceof Float32Array
      ? Array.from(values, (value) => shownValue(Number(float32Text(value))))
      : Array.from(values, shownValue);
  const width = corner.length > 1 ? (corner.at(-1) ?? 1) : 1;
  return {
    attributes,
    rows: Array.from({ length: cells.length / width }, (_, row) =>
      cells.slice(row * width, (row + 1) * width),
    ),
  };
}
