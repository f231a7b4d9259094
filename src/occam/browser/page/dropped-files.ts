// The files that a teacher drops or chooses, with their paths.

export type Named = { name: string; file: File };

async function inside(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    // A folder's entries come a hundred at a time.
    const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!more.length) return (await Promise.all(entries.map(inside))).flat();
    entries.push(...more);
  }
}

const visible = (found: Named[]) =>
  found.filter(({ name }) => !/(^|\/)(\.|__MACOSX)/.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1));

export async function dropped({ dataTransfer }: DragEvent): Promise<Named[]> {
  const found = [...(dataTransfer?.items ?? [])].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? inside(entry) : file ? [{ name: file.name, file }] : [];
  });
  return visible((await Promise.all(found)).flat());
}

export function chosen(input: HTMLInputElement): Named[] {
  const files = [...(input.files ?? [])];
  input.value = ""; // So that choosing the same file again counts as a change.
  return visible(files.map((file) => ({ name: file.webkitRelativePath || file.name, file })));
}
