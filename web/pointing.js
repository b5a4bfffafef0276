// A board that takes clicks, drags and keys, and tells its owner only which points they meant.
import { BAR, drawBoard } from "./board.js";
import { fill, h } from "./dom.js";

const DRAG_PIXELS = 8;

/** @param {EventTarget | null} target */
function placeOf(target) {
  const { point, seat } =
    target instanceof SVGElement ? target.dataset : { point: undefined, seat: undefined };
  return point === undefined ? null : { point: Number(point), seat: Number(seat) };
}

export class PointedBoard {
  element = h("div", { id: "board" });

  /**
   * @param {object} hooks
   * @param {(point: number, seat: number, isSecondary: boolean) => unknown} hooks.press
   * @param {(point: number) => number | null} [hooks.lift] The seat whose checker may be dragged.
   * @param {(from: number, to: number) => unknown} [hooks.drop]
   */
  constructor(hooks) {
    this.hooks = hooks;
    this.element.classList.toggle("draggable", Boolean(hooks.lift));
    this.element.addEventListener("pointerdown", (event) => this.follow(event));
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("keydown", (event) => this.key(event));
  }

  /** @type {(view: View, drawing: import("./board.js").Drawing) => HTMLElement} */
  show(view, drawing) {
    return fill(this.element, drawBoard(view, drawing));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const place = placeOf(event.target);
    if (!place || !(event.target instanceof Element)) return;
    const neighbour = {
      ArrowLeft: event.target.nextElementSibling,
      ArrowRight: event.target.previousElementSibling,
    };
    if (["Enter", " ", "Delete", "Backspace"].includes(event.key)) {
      this.hooks.press(
        place.point,
        place.seat,
        event.key === "Delete" || event.key === "Backspace",
      );
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      // The points come in falling order, which is leftwards at the top and rightwards below.
      const next =
        neighbour[(event.key === "ArrowLeft") === place.point > 12 ? "ArrowLeft" : "ArrowRight"];
      if (next instanceof SVGElement) next.focus();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const across = this.element.querySelector(`[data-point="${BAR - place.point}"]`);
      const isInward = (event.key === "ArrowDown") === place.point > 12;
      if (isInward && across instanceof SVGElement) across.focus();
    } else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} down */
  follow(down) {
    const from = placeOf(down.target);
    if (!from) return;
    const listening = new AbortController();
    /** @type {HTMLElement | null} */
    let ghost = null;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const isFar =
        Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS;
      const seat = ghost || !isFar ? null : this.hooks.lift?.(from.point);
      if (seat != null)
        ghost = document.body.appendChild(h("i", { class: `ghost disc seat${seat}` }));
      if (ghost)
        Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      listening.abort();
      ghost?.remove();
      const to =
        event.type === "pointerup"
          ? placeOf(document.elementFromPoint(event.clientX, event.clientY))
          : null;
      if (to && to.point !== from.point) this.hooks.drop?.(from.point, to.point);
      else if (to && !ghost) this.hooks.press(from.point, from.seat, down.button === 2);
    };
    // The board is drawn anew in mid-drag, so it cannot be the one to listen.
    const options = { signal: listening.signal };
    document.addEventListener("pointermove", move, options);
    document.addEventListener("pointerup", end, options);
    document.addEventListener("pointercancel", end, options);
  }
}
