// IndexedDB, as promises. A new VERSION needs a step in `upgrade`, and one in archive.js.

export const VERSION = 1;
export const SHELVES = /** @type {const} */ ([
  "games",
  "reviews",
  "lines",
  "positions",
  "drills",
  "rollouts",
]);

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @type {(database: IDBDatabase, from: number) => void} */
function upgrade(database, from) {
  if (from < 1) for (const shelf of SHELVES) database.createObjectStore(shelf, { keyPath: "id" });
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("nardy", VERSION);
  request.onupgradeneeded = ({ oldVersion }) => upgrade(request.result, oldVersion);
  const database = await outcomeOf(request);
  // A later release in another tab must be able to upgrade it, and Safari closes it when idle.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Does `work` as one transaction, and settles when that is on disk.
 * @template T
 * @param {ShelfName[]} shelves
 * @param {IDBTransactionMode} mode
 * @param {(transaction: IDBTransaction) => Promise<T>} work It may wait only for the transaction.
 */
export async function transact(shelves, mode, work) {
  connection ??= connect();
  const database = await connection.catch((error) => {
    connection = null;
    throw error;
  });
  const transaction = database.transaction(shelves, mode, { durability: "strict" });
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction), finished]);
  return result;
}
