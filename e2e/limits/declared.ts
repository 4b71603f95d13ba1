// ZIP files that only claim to be large, since a limit is checked before anything is unpacked.

const CENTRAL_HEADER = Buffer.from('PK\x01\x02', 'latin1');
const SIZE_FIELD = 24;

/** Changes the size that the ZIP's listing gives its last entry. */
export function declaringSize(zip: Uint8Array, size: number): Buffer {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(size, bytes.lastIndexOf(CENTRAL_HEADER) + SIZE_FIELD);
  return bytes;
}

/** Little more than the end of a ZIP64 file, which counts its entries. */
export function declaringEntries(count: number): Buffer {
  const [start, end64, locator, end] = [30, 56, 20, 22].map((length) => Buffer.alloc(length));
  start.write('PK\x03\x04');
  end64.write('PK\x06\x06');
  end64.writeUInt32LE(count, 32);
  locator.write('PK\x06\x07');
  locator.writeUInt32LE(start.length, 8);
  end.write('PK\x05\x06');
  end.fill(0xff, 8, 20);
  return Buffer.concat([start, end64, locator, end]);
}
