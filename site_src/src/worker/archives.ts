/** The archives of pocketnash/site/archives.py. */

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Record<string, Bytes>;

export function filesIn(archive: Bytes): Files {
  let end = archive.indexOf("\n".charCodeAt(0)) + 1;
  const index: [name: string, size: number][] = JSON.parse(
    new TextDecoder().decode(archive.subarray(0, end)),
  );
  return Object.fromEntries(
    index.map(([name, size]) => {
      end += size;
      return [name, archive.subarray(end - size, end)];
    }),
  );
}

export function joined(files: Files): Blob {
  const index = Object.entries(files).map(([name, content]) => [name, content.length]);
  return new Blob([`${JSON.stringify(index)}\n`, ...Object.values(files)]);
}
