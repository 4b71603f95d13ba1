const CONCURRENT_FILES = 8;

/** Syncing several files at once takes little longer than syncing one. */
export async function mapConcurrently<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [position, item] of queue) results[position] = await work(item);
  };
  // All are awaited before a failure is passed on, since the caller then closes the index.
  for (const outcome of await Promise.allSettled(Array.from({ length: CONCURRENT_FILES }, worker))) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
  return results;
}
