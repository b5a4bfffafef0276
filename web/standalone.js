// Starts a page that `nardy review --html` wrote, from the compressed data within it.
import { button, fill, h } from "./dom.js";
import { ReviewViewer } from "./review.js";
import { seasonPage } from "./season.js";
import { language, switchLanguage, t } from "./words.js";

/** @returns {Promise<{review?: Review, season: Season}>} */
function pageData() {
  const bytes = Uint8Array.from(atob(document.getElementById("data")?.textContent ?? ""), (each) =>
    each.charCodeAt(0),
  );
  return new Response(
    new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

/** @param {Review} review */
function reviewPage(review) {
  const viewer = new ReviewViewer(review, {
    moved({ index }) {
      try {
        history.replaceState(null, "", `#${index + 1}`);
      } catch {
        // Sandboxed previews forbid it, and Safari limits its rate.
      }
    },
  });
  // An address holds a stop's number, or from an index page its game, turn and kind.
  const followAddress = () => {
    const [number, turn, kind] = location.hash.slice(1).split("-");
    const named = viewer.stops.find(
      ({ step, game }) =>
        game === review.games[Number(number) - 1] &&
        step.turn === Number(turn) - 1 &&
        step.kind === kind,
    );
    if (!number) return;
    viewer.go(turn ? named?.index : Number(number) - 1);
    viewer.viewer.scrollIntoView();
  };
  document.addEventListener("keydown", (event) => viewer.press(event));
  addEventListener("hashchange", followAddress);
  queueMicrotask(followAddress);
  return () => viewer.render();
}

const stored = await pageData();
const renderPage = stored.review ? reviewPage(stored.review) : () => seasonPage(stored.season);
const pageRoot = document.body.appendChild(h("main"));

function drawPage() {
  document.documentElement.lang = language;
  const other = () => {
    switchLanguage();
    drawPage();
  };
  fill(pageRoot, button(t("otherLanguage"), other, { class: "link language" }), renderPage());
}
drawPage();
