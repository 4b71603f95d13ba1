import { gunzipSync, inflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import type { Allowance } from '../../../shared/domain/reproduction.ts';

/** No file is unpacked to more than this. */
const MAX_UNPACKED_BYTES = 256 * 2 ** 20;

export interface Unpacked {
  /** What the file holds, by name, in a fixed order. */
  parts: [string, Buffer][];
  /** The stamps that were taken out of the parts. */
  stamps: Partial<Record<Allowance, string>>;
}

/** A format that wraps its content in compression, offsets and stamps. `unpack` throws if the file is damaged. */
export interface Container {
  signature: string;
  unpack(bytes: Buffer): Unpacked;
}

const LIMIT = { maxOutputLength: MAX_UNPACKED_BYTES };

const gzip: Container = {
  signature: '\x1f\x8b',
  unpack: (bytes) => ({
    parts: [['', gunzipSync(bytes, LIMIT)]],
    stamps: { dates: bytes.toString('hex', 4, 8) },
  }),
};

/** Also XLSX, DOCX and NumPy's NPZ. */
const zip: Container = {
  signature: 'PK\x03\x04',
  unpack(bytes) {
    let total = 0;
    const entries = unzipSync(bytes, {
      filter({ originalSize }) {
        if ((total += originalSize) > MAX_UNPACKED_BYTES) throw new RangeError('too large to unpack');
        return true;
      },
    });
    const parts = Object.keys(entries)
      .sort()
      .map((name): [string, Buffer] => [name, Buffer.from(entries[name] ?? [])]);
    return { parts, stamps: { dates: bytes.toString('hex', 10, 14) } };
  },
};

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';
const PNG_CHUNK_FRAME = 12;

const png: Container = {
  signature: PNG_SIGNATURE,
  unpack(bytes) {
    const parts: Unpacked['parts'] = [];
    const pixels: Buffer[] = [];
    let dates = '';
    for (let start = PNG_SIGNATURE.length; start < bytes.length;) {
      const end = start + PNG_CHUNK_FRAME + bytes.readUInt32BE(start);
      const [type, data] = [
        bytes.toString('latin1', start + 4, start + 8),
        bytes.subarray(start + 8, end - 4),
      ];
      if (type === 'IDAT') pixels.push(data);
      else if (type === 'tIME') dates += data.toString('hex');
      else parts.push([type, data]);
      start = end;
    }
    return { parts: [...parts, ['IDAT', inflateSync(Buffer.concat(pixels), LIMIT)]], stamps: { dates } };
  },
};

const PDF_STAMPS: [Allowance, RegExp][] = [
  ['dates', /\/(?:CreationDate|ModDate)\s*\([^)]{0,60}\)|<xmp:(\w+Date)>[^<]{0,60}<\/xmp:\1>/g],
  ['ids', /\/ID\s*\[[^\]]{0,200}\]|<xmpMM:(\w+ID)>[^<]{0,100}<\/xmpMM:\1>/g],
];
/** Lengths and offsets, which move whenever a stamp changes its size. */
const PDF_BOOKKEEPING = /\/(?:Length|Prev|First) \d+|^\d{10} \d{5} [nf] ?\r?$|startxref\s+\d+/gm;

const pdf: Container = {
  signature: '%PDF-',
  unpack(bytes) {
    const unpacked: Unpacked = { parts: [], stamps: {} };
    const addStructure = (structure: string): void => {
      let rest = structure.replaceAll(PDF_BOOKKEEPING, '');
      for (const [allowance, pattern] of PDF_STAMPS) {
        unpacked.stamps[allowance] =
          (unpacked.stamps[allowance] ?? '') + (rest.match(pattern)?.join('') ?? '');
        rest = rest.replaceAll(pattern, '');
      }
      unpacked.parts.push(['structure', Buffer.from(rest, 'latin1')]);
    };
    let room = MAX_UNPACKED_BYTES;
    for (const piece of bytes.toString('latin1').split('endstream')) {
      const opening = /\bstream\r?\n/.exec(piece);
      const structure = piece.slice(0, opening?.index);
      addStructure(structure);
      const dictionary = structure.slice(structure.lastIndexOf(' obj'));
      if (!opening || /\/Type\s*\/XRef\b/.test(dictionary)) continue;
      const raw = Buffer.from(piece.slice(opening.index + opening[0].length), 'latin1');
      const isDeflated = /\/Filter\s*\[?\s*\/FlateDecode/.test(dictionary);
      const stream = isDeflated ? inflateSync(raw, { maxOutputLength: room }) : raw;
      room -= stream.length;
      // An object stream starts with the offsets of its objects.
      const first = Number(/\/First (\d+)/.exec(dictionary)?.[1] ?? 0);
      if (/\/Type\s*\/(ObjStm|Metadata)\b/.test(dictionary)) addStructure(stream.toString('latin1', first));
      else unpacked.parts.push(['stream', stream]);
    }
    return unpacked;
  },
};

const CONTAINERS = [gzip, zip, png, pdf];

export function containerOf(bytes: Buffer): Container | undefined {
  return CONTAINERS.find(({ signature }) => bytes.toString('latin1', 0, signature.length) === signature);
}
