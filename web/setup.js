// Setting a position up: its checkers by hand, and its cube and score.
import { BAR, countAt, OFF } from "./board.js";
import { checkbox, range, select } from "./dom.js";
import { lengthField, numbered } from "./fields.js";
import { t } from "./words.js";

export const ERASER = -1;

/** @type {Stakes} */
export const MONEY = {
  cube: 1,
  owner: null,
  match_length: 0,
  score: [0, 0],
  crawford: false,
  jacoby: false,
  beavers: false,
};

/**
 * The view with a checker more or less. Whether the result is a position is for the server to say.
 * Where there is a head, it supplies the checkers and takes them back, as on a real board.
 * @type {(view: View, checkers: number, place: {point: number, seat: number}, brush: number) => View}
 */
export function edited(view, checkers, { point, seat }, brush) {
  const next = { ...view, points: [...view.points], bar: /** @type {Pair} */ ([...view.bar]) };
  /** @type {(at: number, owner: number, count: number) => void} */
  const add = (at, owner, count) => {
    if (at === BAR) next.bar[owner] += count;
    else next.points[at - 1] += owner ? -count : count;
  };
  if (point === OFF) return view;
  const holder = point === BAR ? seat : Number(view.points[point - 1] < 0);
  const isHeld = countAt(view, point, holder) > 0;
  if (brush === ERASER || (isHeld && holder !== brush && point !== BAR)) {
    const [head] = view.tracks[holder];
    if (isHeld) add(point, holder, -1);
    if (isHeld && view.has_head && point !== head && countAt(view, head, holder))
      add(head, holder, 1);
  } else if (countAt(view, point, brush) < checkers) {
    const [head] = view.tracks[brush];
    if (view.has_head && view.off[brush] <= 0 && point !== head && countAt(view, head, brush))
      add(head, brush, -1);
    add(point, brush, 1);
  }
  return recounted(next, checkers);
}

/** @type {(view: View, checkers: number) => View} */
export function recounted(view, checkers) {
  const [white, black] = [0, 1].map((seat) =>
    range(1, BAR).reduce((left, point) => left - countAt(view, point, seat), checkers),
  );
  return { ...view, off: [Math.max(white, 0), Math.max(black, 0)] };
}

/** @type {(stakes: Stakes | null) => Stakes | null} As the other side sees them. */
export function swapped(stakes) {
  if (!stakes) return null;
  const owner = stakes.owner && (stakes.owner === "mine" ? "theirs" : "mine");
  return { ...stakes, owner, score: [stakes.score[1], stakes.score[0]] };
}

/**
 * `given` is seen by the seat on roll, and null is play for points without a cube.
 * @type {(given: Stakes | null, onRoll: number, change: (stakes: Stakes | null) => unknown) => Child[]}
 */
export function stakesFields(given, onRoll, change) {
  const stakes = given ?? { ...MONEY, cube_limit: 1 };
  const { match_length: length, cube_limit: limit } = stakes;
  /** @param {Partial<Stakes>} changes */
  const set = (changes) => {
    const next = { ...stakes, ...changes };
    change(next.cube_limit === 1 && !next.match_length ? null : next);
  };
  /** @type {[string, string][]} */
  const cubes = [
    ["none", t("noCube")],
    ["1", t("cubeCentred")],
  ];
  for (const cube of new Set([2, 4, 8, 16, 32, 64, Math.max(stakes.cube, 2)])) {
    cubes.push(
      [`${cube} mine`, `${cube}: ${t(`seat${onRoll}`)}`],
      [`${cube} theirs`, `${cube}: ${t(`seat${1 - onRoll}`)}`],
    );
  }
  /** @param {string} value */
  const setCube = (value) => {
    const [cube, owner] = value.split(" ");
    if (cube === "none")
      set({ ...MONEY, match_length: length, score: stakes.score, cube_limit: 1 });
    else
      set({
        cube: Number(cube),
        owner: /** @type {Stakes["owner"]} */ (owner ?? null),
        crawford: false,
        cube_limit: undefined,
      });
  };
  /** @param {number} seat */
  const scoreField = (seat) =>
    select(
      t("scoreOf", t(`seat${seat}`)),
      numbered(range(0, length - 1)),
      stakes.score[Number(seat !== onRoll)],
      (value) =>
        set({
          crawford: false,
          score:
            seat === onRoll ? [Number(value), stakes.score[1]] : [stakes.score[0], Number(value)],
        }),
    );
  /** @param {"crawford" | "jacoby" | "beavers"} name */
  const flag = (name) => checkbox(t(name), stakes[name], (on) => set({ [name]: on }));
  return [
    select(
      t("cube"),
      cubes,
      limit === 1 ? "none" : [stakes.cube, stakes.owner ?? []].flat().join(" "),
      setCube,
    ),
    lengthField(length, (match_length) =>
      set({ match_length, score: [0, 0], crawford: false, jacoby: false, beavers: false }),
    ),
    ...(length ? [scoreField(0), scoreField(1)] : []),
    ...(limit === 1
      ? []
      : length
        ? [stakes.score.includes(length - 1) && flag("crawford")]
        : [flag("jacoby"), flag("beavers")]),
  ];
}
