// What comes into the library from outside: files, and the game that release 0.1.0 kept.
import { Refusal } from "../engine/ask.js";
import { toast } from "../ui/dialog.js";
import { base64Of } from "../ui/files.js";
import { prefer, preferredFields } from "../ui/preferences.js";
import { t } from "../words/words.js";
import { ARCHIVE_FORMAT, importLibrary } from "./archive.js";
import { newGame } from "./games.js";
import { judgePending, refuse } from "./judge.js";
import { change } from "./store.js";

const MEGABYTE = 1e6;
const [LARGEST_LIBRARY, LARGEST_MATCH] = [400 * MEGABYTE, 14 * MEGABYTE];

/** @param {File} file Its content, if it is JSON of nardy's own. */
async function ownJson(file) {
  const text = await file.text();
  try {
    const content = JSON.parse(text);
    return String(content.format).startsWith("nardy-") ? content : null;
  } catch {
    if (text.slice(0, 100).includes(ARCHIVE_FORMAT))
      throw new Refusal({ code: "library_damaged", message: "" });
    return null;
  }
}

/**
 * A match is stored before it is judged, so that a reload loses none of a long list.
 * @param {File[]} files
 * @param {object} terms What the files may not say, as fields of the command `review`.
 */
export async function importFiles(files, terms) {
  for (const file of files) {
    try {
      const own = file.size <= LARGEST_LIBRARY && (await ownJson(file));
      if (own?.format === ARCHIVE_FORMAT) toast(t("libraryImported", await importLibrary(own)));
      else if (file.size > LARGEST_MATCH)
        refuse(file.name, {
          code: "file_too_large",
          values: { most: LARGEST_MATCH / MEGABYTE },
          message: "",
        });
      else {
        const source = own ? { record: own } : { file: await base64Of(file), ...terms };
        const game = newGame({ source, fileName: file.name });
        await change("games", game.id, () => game);
      }
    } catch (error) {
      refuse(file.name, /** @type {Error} */ (error));
    }
  }
  judgePending();
}

/** The game in local storage is let go only once the library has it on disk. */
export async function takeOverStoredGame() {
  const { options, seed, record } = preferredFields("game");
  if (!record || !options) return;
  const me = options.level ? 0 : null;
  const game = newGame({
    record,
    seed,
    me,
    options: { ...options, from: null, colour: 0, gauge: false },
  });
  if (await change("games", `stored-${seed}`, (old) => (old ? undefined : game)))
    prefer("game", null);
}
