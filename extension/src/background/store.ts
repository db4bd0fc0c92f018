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

/** Resolves once the value is on disk. It is stored whole or not at all. */
export async function save(key: string, value: unknown): Promise<void> {
  const transaction = (await open()).transaction(STORE, "readwrite", { durability: "strict" });
  transaction.objectStore(STORE).put(value, key);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
