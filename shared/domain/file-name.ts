/** Programs that a desktop starts for these show the file, and do not run it. */
const DOCUMENTS = new Set(
  [
    'png jpg jpeg gif webp avif bmp svg tif tiff eps heic mp4 mov avi mkv webm mp3 wav flac',
    'pdf txt md markdown log tex bib rtf html htm docx odt pptx odp epub zip',
    'csv tsv xlsx ods json yaml yml toml xml parquet h5 hdf5 nc fits sav dta',
    'pdb cif mol mol2 sdf xyz fasta fa gb gbk ab1 nii dcm czi nd2 lif fcs pzfx geojson kml',
  ].flatMap((line) => line.split(' ')),
);

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function isDocument(path: string): boolean {
  return DOCUMENTS.has(extensionOf(path));
}

/** Where `path` is once `from`, which is it or a folder above it, has moved. Undefined if it is not affected. */
export function movedPath(path: string, from: string, to: string): string | undefined {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : undefined;
}
