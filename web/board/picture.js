// A position as a picture that stands alone: its turn, dice, cube, score and pips are in it.
import { h, svg } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { t } from "../words/words.js";
import { BOARD_ATTRIBUTES, drawBoard } from "./drawing.js";
import { HEIGHT, WIDTH } from "./layout.js";
import { PAINTS } from "./pieces.js";
import { scoreText } from "./seats.js";

const [EDGE, LINE, SCALE] = [16, 32, 2];

/** @typedef {{view: View, scene: Scene, stakes: Stakes | null, names?: string[], captions: string[]}} Picture */

/** @param {Picture} picture */
function drawPicture({ view, scene, stakes, names, captions }) {
  const [width, bottom] = [WIDTH + 2 * EDGE, scene.bottom ?? 0];
  const height = HEIGHT + (2 + captions.length) * LINE + EDGE;
  /** @type {(x: number, y: number, text: string, more?: object) => SVGElement} */
  const words = (x, y, text, more) =>
    svg("text", { x, y: y + 6, "text-anchor": "start", ...more }, text);
  /** @type {(seat: number, y: number) => SVGElement[]} */
  const seatLine = (seat, y) => {
    const name = [names?.[seat] ?? t(`seat${seat}`), scoreText(view, seat, stakes)].join("\u2003");
    return [
      svg("circle", {
        cx: EDGE + 10,
        cy: y,
        r: 8,
        fill: PAINTS[seat].face,
        stroke: PAINTS[seat].rim,
      }),
      words(EDGE + 26, y, name, { "font-weight": 700 }),
      words(width - EDGE, y, t("pips", view.pips[seat]), { "text-anchor": "end" }),
    ];
  };
  const board = drawBoard(view, scene);
  for (const [name, value] of Object.entries({
    x: EDGE,
    y: LINE + 4,
    width: WIDTH,
    height: HEIGHT,
  }))
    board.setAttribute(name, String(value));
  const size = { viewBox: `0 0 ${width} ${height}`, width: SCALE * width, height: SCALE * height };
  return svg(
    "svg",
    { ...BOARD_ATTRIBUTES, ...size, "font-size": 17, fill: PAINTS[0].ink },
    svg("rect", { width, height, fill: "#fff" }),
    seatLine(1 - bottom, LINE / 2 + 3),
    board,
    seatLine(bottom, HEIGHT + 1.5 * LINE + 5),
    captions.map((text, index) => words(EDGE, HEIGHT + (2.5 + index) * LINE + 5, text)),
  );
}

/** @type {(picture: Picture, kind: "svg" | "png") => Promise<void>} */
export async function savePicture(picture, kind) {
  const drawing = new XMLSerializer().serializeToString(drawPicture(picture));
  if (kind === "svg") return download("position.svg", drawing);
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
  await image.decode();
  const canvas = h("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  canvas.toBlob((pixels) => pixels && download("position.png", pixels));
}
