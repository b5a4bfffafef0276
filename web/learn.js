// The Review tab: a match comes in as a file or from Play, is judged, and leads to a quiz.
import { analyseAddress } from "./analyse.js";
import { button, fill, h, select } from "./dom.js";
import { controls } from "./fields.js";
import { base64Of } from "./files.js";
import { Quiz, questionOf } from "./quiz.js";
import { ReviewViewer } from "./review.js";
import { ask, Latest, notice } from "./service.js";
import { t } from "./words.js";

/** @type {Record<string, object>} What a file may not say, by the key of its phrase. */
const TERMS = {
  asRecorded: {},
  noCube: { cube: false },
  money: { length: 0 },
  jacoby: { length: 0, jacoby: true },
};

export class ReviewTab {
  element = h("div", { class: "stack" });
  address = "#review";
  /** @type {object | null} The fields of the request that hold the match. */
  source = null;
  terms = "asRecorded";
  /** @type {ReviewViewer | null} */
  viewer = null;
  /** @type {HTMLProgressElement | null} */
  progress = null;
  /** @type {Error | null} */
  error = null;
  isDrilling = false;

  constructor() {
    this.quiz = new Quiz(() => this.update({ isDrilling: false }));
    this.work = new Latest((error) => this.update({ error, progress: null }));
    document.addEventListener(
      "keydown",
      (event) => event.target instanceof HTMLSelectElement || this.viewer?.press(event),
    );
    // A file that just missed the card would otherwise replace the page.
    document.addEventListener(
      "dragover",
      (event) => this.element.isConnected && event.preventDefault(),
    );
    document.addEventListener("drop", (event) => {
      if (!this.element.isConnected) return;
      event.preventDefault();
      this.open(event.dataTransfer?.files[0]);
    });
  }

  enter() {
    this.draw();
  }

  leave() {}

  /** @param {Partial<ReviewTab>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (file) this.judge({ file: await base64Of(file) });
  }

  /** @param {object} source */
  judge(source) {
    const progress = h("progress");
    this.update({ source, progress, viewer: null, error: null, isDrilling: false });
    this.work.run(async (signal) => {
      const news = (/** @type {any} */ line) =>
        Object.assign(progress, { max: line.progress.total, value: line.progress.done });
      const review = await ask(
        "review",
        { ...source, ...TERMS[this.terms], progress: true, as_page: true },
        { signal, news },
      );
      const extra = (/** @type {Step} */ step) =>
        h("a", { class: "link", href: analyseAddress(questionOf(step)) }, t("toAnalyse"));
      this.update({ viewer: new ReviewViewer(review, { extra }), progress: null });
    });
  }

  draw() {
    const { viewer, progress, quiz } = this;
    if (this.isDrilling) return fill(this.element, quiz.draw());
    const stop = () => {
      this.work.stop();
      this.update({ progress: null });
    };
    /** @type {(steps: Step[], name: string) => Child} */
    const drill = (steps, name) => {
      const begin = () => {
        quiz.begin(steps);
        this.update({ isDrilling: true });
      };
      return (
        steps.length > 0 && button(t("drill", name, steps.length), begin, { class: "primary" })
      );
    };
    return fill(
      this.element,
      progress &&
        h(
          "div",
          { class: "card stack" },
          h("p", { role: "status" }, t("judging")),
          progress,
          controls(button(t("stop"), stop)),
        ),
      notice(this.error),
      viewer &&
        controls(
          viewer.review.names.map((name, seat) =>
            drill(
              viewer.mistakes(seat).map(({ step }) => step),
              name,
            ),
          ),
        ),
      viewer?.render(),
      this.dropZone(),
    );
  }

  dropZone() {
    const input = h("input", {
      type: "file",
      hidden: true,
      onchange: () => this.open(input.files?.[0]),
    });
    /** @param {string} terms */
    const setTerms = (terms) => {
      this.terms = terms;
      if (this.source) this.judge(this.source);
    };
    const terms = select(
      t("length"),
      Object.keys(TERMS).map((key) => [key, t(key)]),
      this.terms,
      setTerms,
    );
    return h(
      "div",
      { class: "card drop-zone" },
      h("p", {}, t("dropFile")),
      // The browser's own button would speak the browser's language, not the page's.
      controls(
        button(t("chooseFile"), () => input.click(), { class: !this.viewer && "primary" }),
        input,
      ),
      terms,
    );
  }
}
