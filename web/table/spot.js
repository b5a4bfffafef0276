// A spot is a decision on the board: a position, who is on roll, the stakes, and perhaps a roll.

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

/** @type {(stakes: Stakes | null) => Stakes | null} As the other side sees them. */
export function swapped(stakes) {
  if (!stakes) return null;
  const owner = stakes.owner && (stakes.owner === "mine" ? "theirs" : "mine");
  return { ...stakes, owner, score: [stakes.score[1], stakes.score[0]] };
}

/** @param {Spot} spot The fields of a command that judges it before the roll. */
export const beforeRoll = ({ position, seat, stakes }) => ({ position, seat, stakes });

/** @param {Spot} spot The fields of a command that judges its plays. */
export const withRoll = (spot) => ({ ...beforeRoll(spot), dice: spot.dice });

/** @type {(spot: Spot, position: string) => Spot} After a play that leads to `position`. */
export const passedOn = ({ seat, stakes }, position) => ({
  position,
  seat: 1 - seat,
  stakes: swapped(stakes),
  dice: null,
});

/** @param {Spot} spot The seat that has to decide. */
export const deciderOf = ({ seat, doubled }) => (doubled ? 1 - seat : seat);

/** @type {(decision: Pick<Decision, "position" | "on_roll" | "stakes" | "dice" | "kind">) => Spot} */
export const spotOf = ({ position, on_roll: seat, stakes, dice, kind }) => ({
  position,
  seat,
  stakes,
  dice,
  doubled: kind === "take",
});

/** @param {Spot} spot The same for two spots that have the same answer. */
export function keyOf({ position, stakes, dice }) {
  const terms = { cube_limit: null, ...MONEY, ...(stakes ?? { cube_limit: 1 }) };
  return [position, dice ? [...dice].sort().join("") : "", ...Object.values(terms)].join("|");
}

/** @param {Spot} spot As an address holds it. */
export const spotFields = ({ position, seat, dice, stakes, doubled }) => ({
  position,
  seat,
  dice: dice?.join(""),
  stakes: stakes && JSON.stringify(stakes),
  doubled: doubled && 1,
});
