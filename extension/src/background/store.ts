// What the user decided lives in the extension's IndexedDB, which content scripts cannot reach.

const DATABASE = "drawbridge";
const VERSION = 1;
const STORE = "values";

function done<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  if (!database) {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = done(request);
  }
  return database;
}

export async function load<T>(key: string): Promise<T | undefined> {
  return done((await open()).transaction(STORE).objectStore(STORE).get(key));
}

/** The values of all keys that start with the prefix, in the order of their keys. */
export async function loadAll<T>(prefix: string): Promise<T[]> {
  return done(
    (await open())
      .transaction(STORE)
      .objectStore(STORE)
      .getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)),
  );
}

/** Resolves once the change is on disk. It is made whole or not at all. */
async function change(make: (store: IDBObjectStore) => void): Promise<void> {
  const transaction = (await open()).transaction(STORE, "readwrite", { durability: "strict" });
  make(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export function save(key: string, value: unknown): Promise<void> {
  return change((store) => store.put(value, key));
}

export function remove(keys: string[]): Promise<void> {
  return change((store) => {
    for (const key of keys) store.delete(key);
  });
}
