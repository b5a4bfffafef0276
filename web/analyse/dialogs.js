// Sharing a position, and saving it with a comment.
import { savePicture } from "../board/picture.js";
import { stakesText } from "../board/seats.js";
import { change, get, markDeleted } from "../library/store.js";
import { keyOf, spotFields } from "../table/spot.js";
import { addressOf } from "../ui/address.js";
import { openDialog, toast } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, controls, plain, primary } from "../ui/fields.js";
import { t } from "../words/words.js";

/** @type {(label: string, text: string | null | undefined) => Child} */
function copyField(label, text) {
  /** @param {any} event */
  const copy = async ({ currentTarget }) => {
    const button = currentTarget;
    button.previousElementSibling.querySelector("input").select();
    // Plain HTTP, as on a home network, has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(text ?? "");
    else document.execCommand("copy");
    button.textContent = t("copied");
  };
  const field = h(
    "label",
    {},
    h("span", {}, label),
    h("input", { type: "text", readonly: true, value: text }),
  );
  const name = `${t("copy")}: ${label}`;
  return (
    text &&
    h(
      "div",
      { class: "copy" },
      field,
      h("button", { class: "button", onclick: copy, "aria-label": name }, t("copy")),
    )
  );
}

/**
 * @param {Spot} spot
 * @param {Described} described
 * @param {Omit<import("../board/picture.js").Picture, "captions">} picture Without any answer.
 * @param {{scene: Scene, caption: string} | null} answer
 */
export function share(spot, described, picture, answer) {
  let showsAnswer = false;
  /** @param {"svg" | "png"} kind */
  const save = (kind) => {
    const captions = [`${questionText(spot)} · ${stakesText(spot.stakes)}`];
    const shown = showsAnswer && answer ? answer : null;
    if (shown) captions.push(shown.caption);
    return savePicture(
      { ...picture, scene: { ...picture.scene, ...shown?.scene }, captions },
      kind,
    );
  };
  return openDialog(t("share"), () => [
    copyField(t("link"), new URL(addressOf("analyse", spotFields(spot)), location.href).href),
    copyField("XGID", described.xgid),
    copyField("GNU ID", described.gnubg_id),
    copyField(t("position"), spot.position),
    h("h3", {}, t("picture")),
    answer && checkbox(t("withAnswer"), showsAnswer, (on) => (showsAnswer = on)),
    controls(
      plain(t("save", "PNG"), () => save("png")),
      plain(t("save", "SVG"), () => save("svg")),
    ),
  ]);
}

/** @param {Spot} spot Who is to do what. */
export function questionText({ seat, dice, doubled }) {
  if (doubled) return t(`doubled${1 - seat}`);
  return dice ? t(`toPlay${seat}`, dice.join("\u2013")) : t(`onRoll${seat}`);
}

/** @type {(spot: Spot, view: View, address: string) => Promise<unknown>} */
export async function keepPosition(spot, view, address) {
  const id = keyOf(spot);
  const old = await get("positions", id);
  const text = h(
    "textarea",
    { rows: 4, autofocus: true, "aria-label": t("comment"), placeholder: t("comment") },
    old?.comment,
  );
  return openDialog(t("keepPosition"), ({ close }) => {
    const save = async () => {
      close();
      /** @param {SavedPosition | undefined} now What another tab wrote meanwhile stays. */
      const commentOver = (now) =>
        now && now.comment !== old?.comment ? `${now.comment}\n${text.value}` : text.value;
      if (
        await change("positions", id, (now) => ({ spot, view, address, comment: commentOver(now) }))
      )
        toast(t("kept"));
    };
    const remove = async () => {
      close();
      await markDeleted("positions", [id], true);
      toast(t("deleted"), () => markDeleted("positions", [id], false));
    };
    return [
      text,
      controls(old && !old.deleted && plain(t("delete"), remove), primary(t("keep"), save)),
    ];
  });
}
