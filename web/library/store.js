// What the browser keeps. Every write edits what is stored at that moment, in one transaction, so
// two tabs never undo each other. What cannot be written is held in memory until it can.
import { outcomeOf, transact } from "./database.js";

/**
 * A shelf, an id, and what to make of the item there: null erases it, and undefined leaves it.
 * @typedef {[ShelfName, string, (old: any) => object | null | undefined]} Edit
 */

/** @type {Map<string, {shelf: ShelfName, id: string, item: any, base: number | undefined}>} */
const unsaved = new Map();
/** @type {Set<(shelf: ShelfName | null, id: string) => unknown>} */
const watchers = new Set();
const otherTabs = new BroadcastChannel("nardy");

/** @type {Error | null} Why something is not saved, or cannot be read. */
export let storageTrouble = null;

/** @type {(shelf: ShelfName | null, id?: string) => void} */
function tell(shelf, id = "") {
  for (const watcher of watchers) watcher(shelf, id);
}
otherTabs.addEventListener("message", ({ data }) => tell(data.shelf, data.id));
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** @param {unknown} error */
function setTrouble(error) {
  const before = storageTrouble;
  storageTrouble = /** @type {Error | null} */ (error);
  if (before?.name !== storageTrouble?.name) tell(null);
}

/** @param {(shelf: ShelfName | null, id: string) => unknown} watcher No shelf: `storageTrouble`. */
export function watch(watcher) {
  watchers.add(watcher);
}

/** Unlike `crypto.randomUUID`, this works over plain HTTP too, as on a home network. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/**
 * @template {ShelfName} S
 * @param {S} shelf
 * @param {IDBKeyRange} ids
 * @returns {Promise<Shelves[S][]>}
 */
async function read(shelf, ids) {
  const stored = await transact([shelf], "readonly", (transaction) =>
    outcomeOf(transaction.objectStore(shelf).getAll(ids)),
  ).catch((error) => void setTrouble(error));
  const items = new Map(stored?.map((item) => [item.id, item]));
  for (const held of unsaved.values())
    if (held.shelf === shelf && ids.includes(held.id)) items.set(held.id, held.item);
  return [...items.values()].filter(Boolean);
}

/** @type {<S extends ShelfName>(shelf: S, id: string) => Promise<Shelves[S] | undefined>} */
export const get = async (shelf, id) => (await read(shelf, IDBKeyRange.only(id)))[0];

/** @type {<S extends ShelfName>(shelf: S, prefix?: string) => Promise<Shelves[S][]>} */
export const all = (shelf, prefix = "") =>
  read(shelf, IDBKeyRange.bound(prefix, `${prefix}\uffff`));

/** @type {<S extends ShelfName>(shelf: S, id: string, edit: (old: Shelves[S] | undefined) => Omit<Shelves[S], "id" | "changed"> | null | undefined) => Promise<boolean>} */
export const change = (shelf, id, edit) => changeTogether([[shelf, id, edit]]);

/** @type {(edit: Edit, stored: any) => {shelf: ShelfName, id: string, item: any, base: number | undefined} | null} */
function edited([shelf, id, edit], stored) {
  const held = unsaved.get(`${shelf}/${id}`);
  const old = held ? held.item : stored;
  const made = edit(old ?? undefined);
  if (made === undefined) return null;
  const item = made && { ...made, id, changed: Math.max(Date.now(), (old?.changed ?? 0) + 1) };
  return { shelf, id, item, base: held ? held.base : stored?.changed };
}

/**
 * @param {Edit[]} edits
 * @returns {Promise<boolean>} Whether they reached the disk.
 */
export async function changeTogether(edits) {
  if (!edits.length) return true;
  /** @type {ReturnType<typeof edited>[] | undefined} */
  let results;
  const isSaved = await transact(
    edits.map(([shelf]) => shelf),
    "readwrite",
    async (transaction) => {
      const stored = await Promise.all(
        edits.map(([shelf, id]) => outcomeOf(transaction.objectStore(shelf).get(id))),
      );
      results = edits.map((edit, index) => edited(edit, stored[index]));
      for (const [index, result] of results.entries())
        if (result) write(transaction.objectStore(result.shelf), result, stored[index]);
      return true;
    },
  ).catch((error) => Boolean(void setTrouble(error ?? new Error("the write was broken off"))));
  const changes = (results ?? edits.map((edit) => edited(edit, undefined))).filter(
    (each) => !!each,
  );
  for (const each of changes) {
    if (isSaved) unsaved.delete(`${each.shelf}/${each.id}`);
    else unsaved.set(`${each.shelf}/${each.id}`, each);
  }
  if (isSaved && !unsaved.size) setTrouble(null);
  for (const { shelf, id } of changes) {
    if (isSaved) otherTabs.postMessage({ shelf, id });
    tell(shelf, id);
  }
  return isSaved;
}

/** @type {(store: IDBObjectStore, result: NonNullable<ReturnType<typeof edited>>, stored: any) => void} */
function write(store, { shelf, id, item, base }, stored) {
  // Another tab went on with a game while this one could not save it: both are kept.
  if (shelf === "games" && stored && stored.changed !== base)
    store.put({ ...stored, id: newId(), summary: undefined });
  if (item) store.put(item);
  else store.delete(id);
}

export function saveAgain() {
  return changeTogether(
    [...unsaved.values()].map(({ shelf, id, item }) => [shelf, id, () => item]),
  );
}

/** @type {(shelf: ShelfName, ids: string[], isDeleted: boolean) => Promise<boolean>} */
export function markDeleted(shelf, ids, isDeleted) {
  return changeTogether(
    ids.map((id) => [shelf, id, (old) => old && { ...old, deleted: isDeleted }]),
  );
}
