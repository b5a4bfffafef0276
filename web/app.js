// The page: four tabs, of which the address names one.
import { AnalyseTab } from "./analyse/analyse.js";
import { DrillTab } from "./drill/drill.js";
import { exportLibrary } from "./library/archive.js";
import { takeOverStoredGame } from "./library/intake.js";
import { judgePending } from "./library/judge.js";
import { LibraryTab } from "./library/library.js";
import { saveAgain, storageTrouble, watch } from "./library/store.js";
import { PlayTab } from "./play/play.js";
import { partsOf } from "./ui/address.js";
import { openDialog } from "./ui/dialog.js";
import { h, patch } from "./ui/dom.js";
import { link, phrased, segments, tool } from "./ui/fields.js";
import { prefer, preferred } from "./ui/preferences.js";
import { ANALYSE_PHRASES } from "./words/analyse_phrases.js";
import { ERROR_PHRASES } from "./words/error_phrases.js";
import { LIBRARY_PHRASES } from "./words/library_phrases.js";
import { PLAY_PHRASES } from "./words/play_phrases.js";
import { POSITION_ERROR_PHRASES } from "./words/position_error_phrases.js";
import { language, PHRASES, switchLanguage, t } from "./words/words.js";

Object.assign(
  PHRASES,
  ANALYSE_PHRASES,
  ERROR_PHRASES,
  LIBRARY_PHRASES,
  PLAY_PHRASES,
  POSITION_ERROR_PHRASES,
);

/** @type {Map<string, Tab>} */
const tabs = new Map(
  Object.entries({
    play: new PlayTab(),
    analyse: new AnalyseTab(),
    games: new LibraryTab(),
    drill: new DrillTab(),
  }),
);
const [bar, alarm, main] = [h("nav", { class: "bar" }), h("div", { class: "alarm" }), h("main")];
let [current] = tabs.values();
let theme = preferred("theme") ?? "system";

function drawFrame() {
  const links = [...tabs].map(([name, tab]) =>
    h("a", { href: tab.address, "aria-current": tab === current && "page" }, t(`nav.${name}`)),
  );
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme;
  patch(
    bar,
    h("b", {}, "nardy"),
    links,
    tool("settings", t("settings"), openSettings, { class: "button tool quiet" }),
  );
  const cause = storageTrouble?.name === "QuotaExceededError" ? "storageFull" : "storageFailed";
  const remedies = [link(t("export"), exportLibrary), link(t("retry"), saveAgain)];
  patch(alarm, storageTrouble && h("p", { role: "alert" }, t(cause), remedies));
}

function openSettings() {
  openDialog(t("settings"), ({ close, redraw }) => {
    /** @param {string} chosen */
    const speak = (chosen) => {
      if (chosen !== language) switchLanguage();
      drawFrame();
      current.draw();
      close();
    };
    /** @param {string} chosen */
    const paint = (chosen) => {
      theme = chosen;
      prefer("theme", theme);
      drawFrame();
      redraw();
    };
    return [
      segments(
        t("language"),
        [
          ["en", "English"],
          ["ru", "Русский"],
        ],
        language,
        speak,
      ),
      segments(t("theme"), phrased("theme.", ["system", "light", "dark"]), theme, paint),
    ];
  });
}

function followAddress() {
  const [name, fields] = partsOf(location.hash);
  current.leave();
  current = tabs.get(name === "review" ? "games" : name) ?? [...tabs.values()][0];
  if (main.firstChild !== current.element) main.replaceChildren(current.element);
  scrollTo(0, 0);
  drawFrame();
  current.enter(fields);
}

document.body.append(alarm, bar, main);
watch((shelf) => shelf === null && drawFrame());
await takeOverStoredGame();
addEventListener("hashchange", followAddress);
followAddress();
judgePending();
