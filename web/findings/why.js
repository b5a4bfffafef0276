// Why the best play is better than another: the opponent's replies that make the difference.
import { rollIcon } from "../table/dice.js";
import { h, row, table } from "../ui/dom.js";
import { gammonWord, signed, spoken, t } from "../words/words.js";
import { throwsOf } from "./tables.js";

const REPLIES_NAMED = 4;
const LEAST_SHARE = 0.0005; // Less would read as 0.000.

/** @type {(reply: Replies) => number} What a roll adds to the difference, for how often it comes. */
const shareOf = ({ dice, gain }) => (gain * throwsOf(dice)) / 36;

/** @type {(replies: Replies[], measure: (reply: Replies) => number) => number} */
const sumOf = (replies, measure) => replies.reduce((sum, reply) => sum + measure(reply), 0);

/** @type {(pair: RankedMove[], replies: Replies[] | undefined, view: View) => Children} The better is first. */
export function whyBetter([better, worse], replies, view) {
  const names = [better, worse].map(({ move }) => spoken(move));
  /** @param {"win" | "win_gammon" | "lose_gammon"} name */
  const more = (name) => signed(100 * (better[name] - worse[name]), 1);
  return [
    h("h3", {}, t("whyGains", names[0], Math.max(worse.loss, 0).toFixed(3), names[1])),
    h(
      "p",
      { class: "help" },
      t(
        "whyChances",
        more("win"),
        gammonWord(view).toLowerCase(),
        more("win_gammon"),
        more("lose_gammon"),
      ),
    ),
    replies && decisiveReplies(replies, names, 1 - view.on_roll),
  ];
}

/** @type {(replies: Replies[], names: string[], seat: number) => Children} */
function decisiveReplies(replies, names, seat) {
  const ranked = replies.toSorted((a, b) => shareOf(b) - shareOf(a));
  const named = ranked.slice(0, REPLIES_NAMED).filter((reply) => shareOf(reply) >= LEAST_SHARE);
  if (!named.length || sumOf(replies, shareOf) <= 0) return h("p", {}, t("whyDeeper"));
  const rest = ranked.slice(named.length);
  const rows = named.map((reply) =>
    row([
      rollIcon(reply.dice, seat),
      spoken(reply.second.move),
      spoken(reply.first.move),
      signed(reply.gain, 2),
      h("b", {}, signed(shareOf(reply))),
    ]),
  );
  const others = h(
    "tr",
    {},
    h(
      "td",
      { colspan: 4, class: "muted" },
      t(
        "whyRest",
        sumOf(rest, ({ dice }) => throwsOf(dice)),
      ),
    ),
    h("td", {}, signed(sumOf(rest, shareOf))),
  );
  const [cramped, freer] = /** @type {const} */ (["first", "second"]).map((side) =>
    sumOf(replies, (reply) => (reply[side].in_full ? 0 : throwsOf(reply.dice))),
  );
  const headings = [
    t("whyRoll"),
    t("whyAfter", names[1]),
    t("whyAfter", names[0]),
    t("whySwing"),
    t("whyShare"),
  ];
  return [
    h("p", {}, t("whyReplies")),
    table(headings, [...rows, others], "choices still replies"),
    cramped > freer && h("p", { class: "help" }, t("whyBlocked", names[0], cramped, freer)),
  ];
}
