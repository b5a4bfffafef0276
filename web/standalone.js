// Starts a page that `nardy review --html` wrote, from the compressed data within it.
import { ReviewViewer } from "./report/review.js";
import { seasonPage } from "./report/season.js";
import { noteAddress } from "./ui/address.js";
import { button, h } from "./ui/dom.js";
import { language, switchLanguage, t } from "./words/words.js";

/** @returns {Promise<{review?: SavedReview, season: Season}>} */
function pageData() {
  const bytes = Uint8Array.from(atob(document.getElementById("data")?.textContent ?? ""), (each) =>
    each.charCodeAt(0),
  );
  return new Response(
    new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

/** @param {SavedReview} review */
function reviewPage(review) {
  const viewer = new ReviewViewer(review, ({ index }) => noteAddress(`#${index + 1}`));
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
  pageRoot.replaceChildren(
    button(t("otherLanguage"), other, { class: "link language" }),
    renderPage(),
  );
}
drawPage();
