// The page: three tabs, of which the address names one.
import { AnalyseTab } from "./analyse.js";
import { button, fill, h } from "./dom.js";
import { ReviewTab } from "./learn.js";
import { PlayTab } from "./play.js";
import { language, switchLanguage, t } from "./words.js";

const review = new ReviewTab();
const play = new PlayTab((record) => {
  review.terms = "asRecorded";
  review.judge({ record });
  location.hash = review.address;
});
const analyse = new AnalyseTab((question) => {
  play.prepare(question);
  location.hash = play.address;
});
const tabs = new Map(Object.entries({ analyse, play, review }));
const [bar, main] = [h("nav", { class: "top" }), h("main")];

/** @type {AnalyseTab | PlayTab | ReviewTab} */
let current = analyse;

function drawBar() {
  const other = () => {
    switchLanguage();
    drawBar();
    current.draw();
  };
  const links = [...tabs].map(([name, tab]) =>
    button(t(name), () => (location.hash = tab.address), {
      "aria-current": tab === current && "page",
    }),
  );
  document.documentElement.lang = language;
  fill(
    bar,
    h("b", {}, "nardy"),
    links,
    button(t("otherLanguage"), other, { class: "link language" }),
  );
}

function followAddress() {
  const [name, ...fields] = location.hash.slice(1).split("?");
  current.leave();
  current = tabs.get(name) ?? analyse;
  drawBar();
  if (main.firstChild !== current.element) fill(main, current.element);
  current.enter(new URLSearchParams(fields.join("?")));
}

document.body.append(bar, main);
addEventListener("hashchange", followAddress);
followAddress();
