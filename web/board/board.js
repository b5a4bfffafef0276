// A board that takes presses, drags and keys, and tells its owner only which places they meant.
import { patch, svg } from "../ui/dom.js";
import { language, t } from "../words/words.js";
import { BOARD_ATTRIBUTES, marks, pointButtons, wood } from "./drawing.js";
import { glide } from "./glide.js";
import { COLUMN, countAt, HEIGHT, Layout, STACK, WIDTH } from "./layout.js";
import { checker, checkers } from "./pieces.js";

const DRAG_PIXELS = 8;
/** @type {Record<string, Pair>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{carry: (at: Pair) => void, release: () => void}} Lifted A checker in the hand. */

export class Board {
  #layers = { wood: svg("g"), checkers: svg("g"), marks: svg("g"), buttons: svg("g") };
  element = svg("svg", { ...BOARD_ATTRIBUTES, role: "group" }, Object.values(this.#layers));
  /** @type {Map<SVGElement, string>} What each layer was last drawn from. */
  #drawn = new Map();
  /** @type {Layout | null} */
  #layout = null;
  /** @type {Hands | null} */
  #hands = null;
  /** @type {(() => unknown) | null} */
  #pressDice = null;
  /** @type {Pair | null} */
  #droppedAt = null;

  constructor() {
    this.element.addEventListener("pointerdown", (event) => this.#follow(event));
    this.element.addEventListener("keydown", (event) => this.#key(event));
    // A click must not give a point the focus, or the arrow keys would stop stepping through a game.
    for (const type of ["mousedown", "contextmenu"])
      this.element.addEventListener(type, (event) => event.preventDefault());
  }

  /** @type {(view: View, scene: Scene, hands?: Hands | null, pressDice?: (() => unknown) | null) => void} */
  show(view, scene, hands = null, pressDice = null) {
    const [before, layout] = [this.#layout, new Layout(view, scene.bottom ?? 0)];
    [this.#layout, this.#hands, this.#pressDice] = [layout, hands, pressDice];
    const [layers, { bottom }] = [this.#layers, layout];
    this.element.setAttribute("aria-label", t("board"));
    this.element.classList.toggle("live", Boolean(hands));
    if (this.#isStale(layers.wood, [view.tracks, bottom, scene.numbering ?? view.on_roll]))
      patch(layers.wood, wood(layout, scene));
    if (this.#isStale(layers.checkers, [view.points, view.bar, view.off, view.tracks, bottom])) {
      layers.checkers.replaceChildren(...checkers(layout));
      if (before) glide(layers.checkers, before, layout, this.#droppedAt);
    }
    if (this.#isStale(layers.marks, [view, scene, language, Boolean(hands)])) {
      patch(layers.marks, marks(layout, scene));
      patch(layers.buttons, hands ? pointButtons(layout, scene) : []);
    }
  }

  /** @type {(layer: SVGElement, source: unknown) => boolean} */
  #isStale(layer, source) {
    const [old, text] = [this.#drawn.get(layer), JSON.stringify(source)];
    this.#drawn.set(layer, text);
    return old !== text;
  }

  /** @type {(event: PointerEvent) => Pair} */
  #where({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [((clientX - left) * WIDTH) / width, ((clientY - top) * HEIGHT) / height];
  }

  /** @param {PointerEvent} down */
  #follow(down) {
    const [layout, hands, start] = [this.#layout, this.#hands, this.#where(down)];
    if (this.#pressDice && Math.abs(start[1] - HEIGHT / 2) < 24) return void this.#pressDice();
    const from = layout?.placeAt(start);
    if (!layout || !hands || !from || !down.isPrimary) return;
    const listening = new AbortController();
    /** @type {Lifted | null} */
    let lifted = null;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      const seat = lifted || distance < DRAG_PIXELS ? null : hands.lift(from);
      if (seat !== null) lifted = this.#lift(layout, from.point, seat);
      lifted?.carry(this.#where(event));
    };
    /** @param {PointerEvent} event */
    const end = async (event) => {
      listening.abort();
      const to = event.type === "pointerup" && layout.placeAt(this.#where(event));
      if (to && to.point !== from.point && lifted) {
        this.#droppedAt = this.#where(event);
        await hands.drop(from, to);
        this.#droppedAt = null;
      } else if (to && !lifted) hands.press(from, down.button === 2);
      lifted?.release();
    };
    const options = { signal: listening.signal };
    document.addEventListener("pointermove", move, options);
    document.addEventListener("pointerup", end, options);
    document.addEventListener("pointercancel", end, options);
  }

  /** @type {(layout: Layout, point: number, seat: number) => Lifted} */
  #lift(layout, point, seat) {
    const height = countAt(layout.view, point, seat);
    const top = this.element.querySelector(`[data-checker="${seat}.${point}.${height}"]`);
    const held = this.element.appendChild(svg("g", { class: "held" }, checker(seat, [0, 0])));
    top?.setAttribute("opacity", height > STACK ? "0" : "0.25");
    return {
      carry: (at) => held.setAttribute("transform", `translate(${at})`),
      release() {
        held.remove();
        top?.removeAttribute("opacity");
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (!(target instanceof SVGRectElement)) return;
    const place = { point: Number(target.dataset.point), seat: Number(target.dataset.seat) };
    if (["Enter", " "].includes(key)) this.#hands?.press(place, false);
    else if (["Delete", "Backspace"].includes(key)) this.#hands?.press(place, true);
    else if (key in DIRECTIONS) this.#neighbour(target, DIRECTIONS[key])?.focus();
    else return;
    event.preventDefault();
  }

  /** @type {(from: SVGRectElement, direction: Pair) => SVGRectElement | undefined} */
  #neighbour(from, [across, down]) {
    const offsets = [...this.#layers.buttons.querySelectorAll("rect")].map((rect) => ({
      rect,
      dx: rect.x.baseVal.value - from.x.baseVal.value,
      dy: rect.y.baseVal.value - from.y.baseVal.value,
    }));
    return offsets
      .filter(
        ({ dx, dy }) => dx * across + dy * down > COLUMN / 2 && (down || Math.abs(dy) < COLUMN),
      )
      .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy))[0]?.rect;
  }
}
