// The Play tab: the game that is in progress, or a board with one button to begin.
import { spotIn } from "../analyse/analysis.js";
import { ask } from "../engine/ask.js";
import { Latest } from "../engine/latest.js";
import { Findings } from "../findings/findings.js";
import { isRunning, newGame } from "../library/games.js";
import { all, get, watch } from "../library/store.js";
import { MONEY } from "../table/spot.js";
import { Stage } from "../table/stage.js";
import { addressOf, noteAddress, visit } from "../ui/address.js";
import { plain, primary } from "../ui/fields.js";
import { problem } from "../ui/notices.js";
import { t } from "../words/words.js";
import { newMatch, optionsForm, rememberOptions, usualOptions } from "./options.js";
import { Table } from "./table.js";

export class PlayTab {
  stage = new Stage("play");
  element = this.stage.element;
  address = "#play";
  /** @type {Table | null} */
  table = null;
  /** @type {{options: Options, view: View} | null} A new game, while it is being chosen. */
  draft = null;
  /** @type {Game | undefined} The one that was last played, if it is unfinished. */
  unfinished;
  /** @type {Error | null} */
  error = null;
  #hint = new Findings(() => this.draw());
  #work = new Latest((error) => {
    this.error = error;
    this.draw();
  });

  constructor() {
    watch((_, id) => id === this.table?.session.game.id && this.table.session.follow());
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    this.#work.run(async (signal) => {
      const played = (await all("games")).filter(({ options, deleted }) => options && !deleted);
      const [last] = played.sort((a, b) => (b.played ?? b.added) - (a.played ?? a.added));
      this.unfinished = last && isRunning(last) ? last : undefined;
      const game = fields.size ? await get("games", fields.get("game") ?? "") : this.unfinished;
      signal.throwIfAborted();
      if (game?.options) return this.#sit(game);
      const from = fields.has("position") ? await spotIn(fields, signal) : null;
      const options = usualOptions();
      return this.#prepare(from ? { ...options, from, colour: from.seat } : options, signal);
    });
  }

  leave() {
    this.#work.stop();
    this.table?.stop();
    [this.table, this.draft, this.error] = [null, null, null];
  }

  /** @type {(options: Options, signal: AbortSignal) => Promise<void>} */
  async #prepare(options, signal) {
    const { from, rules } = options;
    const board = from
      ? { position: from.position, seat: from.seat }
      : { position: "start", rules };
    if (this.draft) this.draft.options = options;
    this.draw();
    const { view } = await ask("position", board, { signal });
    [this.draft, this.error] = [{ options, view }, null];
    this.draw();
  }

  /** @param {Options} options The game before it stays in the library. */
  #begin(options) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const { from, level, colour } = options;
    rememberOptions(options);
    const roll = from?.dice ? { action: "roll", dice: from.dice } : {};
    this.#sit(newGame({ options, seed, me: level ? colour : null }), {
      new: newMatch(options),
      ...roll,
    });
  }

  /** @type {(game: Game, first?: object) => void} */
  #sit(game, first) {
    this.leave();
    this.table = new Table(game, this.#hint, {
      redraw: () => this.draw(),
      again: (options) => this.#begin(options),
    });
    noteAddress(addressOf("play", { game: game.id }));
    this.table.session.act(first);
  }

  draw() {
    const { stage, table, draft, unfinished } = this;
    const error = this.error ?? table?.session.error;
    const showing = table?.showing();
    if (showing) return stage.show(showing);
    if (!draft)
      return error
        ? stage.say([problem(error), plain(t("newGame"), () => visit("#play?new"))])
        : undefined;
    const { options, view } = draft;
    const { from, length, cube, level, colour } = options;
    const stakes = from
      ? from.stakes
      : { ...MONEY, match_length: length, cube_limit: cube ? undefined : 1 };
    const bottom = level ? colour : 0;
    return stage.show({
      view,
      scene: { bottom, numbering: from?.seat ?? bottom, dice: from?.dice },
      stakes,
      names: newMatch(options).players,
      status: problem(error) ?? t("newGame"),
      actions: [
        unfinished && plain(t("backToGame"), () => this.#sit(unfinished)),
        primary(t("begin"), () => this.#begin(draft.options)),
      ],
      panel: optionsForm(options, (next) =>
        this.#work.run((signal) => this.#prepare(next, signal)),
      ),
    });
  }
}
