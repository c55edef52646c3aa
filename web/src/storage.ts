// The player's files in IndexedDB, one record each, so that they outlive a new version of the disk
// and a tab writes only what it has changed.

import { areEqual, keyOf, kindOf, type PlayerFile } from "./files.ts";

const DATABASE = "sector0";
const VERSION = 1;
const FILES = "files";

let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Gives what `work` did, once all of it has been committed. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (files: IDBObjectStore) => T,
): Promise<T> {
  database ??= open();
  const transaction = (await database).transaction(FILES, mode, { durability: "strict" });
  const result = work(transaction.objectStore(FILES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function readAll(): Promise<PlayerFile[]> {
  return (await transact("readonly", (files) => files.getAll())).result;
}

export async function remove(name: string): Promise<void> {
  await transact("readwrite", (files) => files.delete(keyOf(name)));
}

/**
 * Stores a file in place of `previous`, the version that this tab knew. If that would destroy another
 * tab's work, or a dropped file would destroy the game's, that is stored under a new name and returned.
 */
export async function write(
  file: PlayerFile,
  previous: PlayerFile | undefined,
): Promise<PlayerFile | undefined> {
  let spared: PlayerFile | undefined;
  await transact("readwrite", (files) => {
    const request: IDBRequest<PlayerFile | undefined> = files.get(keyOf(file.name));
    request.onsuccess = () => {
      const old = request.result;
      const isAtRisk = old && !old.isDropped && (old.time !== previous?.time || file.isDropped);
      const isWork = !["settings", "choice"].includes(kindOf(file));
      if (isAtRisk && isWork && !areEqual(old.bytes, file.bytes)) {
        spared = { ...old, name: dated(old) };
        files.put(spared, keyOf(spared.name));
      }
      files.put(file, keyOf(file.name));
    };
  });
  return spared;
}

/** Such as `SAVE1 (2027-01-02 20.15.00).SAV`, in UTC. */
function dated({ name, time }: PlayerFile): string {
  const date = new Date(time).toISOString().slice(0, 19).replace("T", " ").replaceAll(":", ".");
  return name.replace(/(\.[^.]*)?$/, ` (${date})$1`);
}
