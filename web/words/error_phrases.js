// What can go wrong with the page, the engine or a file, by its code.

/** @type {(codes: string, phrase: [string, string]) => Phrases} One phrase for several codes. */
export function alike(codes, phrase) {
  return Object.fromEntries(codes.split(/\s+/).map((code) => [`error.${code}`, phrase]));
}

/** @type {Phrases} */
export const ERROR_PHRASES = {
  "error.other": ["That did not work: {message}", "Не получилось. Подробности: {message}"],
  "error.offline": [
    "The server does not answer. Is nardy serve running?",
    "Сервер не отвечает. Запущен ли nardy serve?",
  ],
  "error.needs_converting": [
    'Without a server, only nardy\'s own JSON is read. Convert it first: nardy convert "{file}" -o match.json',
    'Без сервера читается только JSON самой nardy. Сначала преобразуйте файл: nardy convert "{file}" -o match.json',
  ],
  ...alike("weights_unavailable engine_unavailable", [
    "A part of the engine could not be fetched. Are you online?",
    "Не удалось скачать часть движка. Есть ли интернет?",
  ]),
  "error.weights_damaged": [
    "A part of the engine arrived damaged. Reload the page.",
    "Часть движка скачалась с ошибкой. Обновите страницу.",
  ],
  "error.internal": ["The engine has failed: {message}", "Сбой движка. Подробности: {message}"],
  "error.out_of_memory": ["The engine has run out of memory.", "Движку не хватило памяти."],
  "error.unsupported_browser": [
    "This browser is too old for the engine.",
    "Этот браузер слишком стар для движка.",
  ],
  "error.had_already": [
    "This match is in the library already.",
    "Этот матч уже есть в библиотеке.",
  ],
  "error.file_too_large": [
    "A match file may have {most} MB at most.",
    "Файл матча должен быть не больше {most} МБ.",
  ],
  "error.library_newer": [
    "A later release of nardy wrote this library.",
    "Эта библиотека выгружена более новой версией nardy.",
  ],
  "error.library_damaged": [
    "This library file is damaged, so none of it was taken.",
    "Файл библиотеки повреждён, из него ничего не взято.",
  ],
  "error.link_damaged": ["This link is cut short or damaged.", "Ссылка обрезана или повреждена."],
  "error.no_such_game": [
    "This browser does not have that game.",
    "В этом браузере нет такой партии.",
  ],
  "error.newer_version": [
    "A later release of nardy wrote this file.",
    "Этот файл записан более новой версией nardy.",
  ],
  "error.other_format": [
    "This JSON holds neither a match nor a review.",
    "В этом JSON нет ни матча, ни разбора.",
  ],
  "error.not_text": [
    "Line {line} is in another encoding. Choose it at the foot of this page, and import the file again.",
    "Строка {line} записана в другой кодировке. Выберите её внизу страницы и загрузите файл снова.",
  ],
  "error.empty_file": ["The file is empty.", "Файл пуст."],
  "error.position_for_match": [
    "This is a position, not a match. Paste it in Analyse.",
    "Это позиция, а не матч. Вставьте её в «Анализе».",
  ],
  "error.missing_turn": ["A turn is missing before this one.", "Перед этим ходом пропущен ход."],
  "error.no_points": ["A won game has no points.", "За выигранную партию не записано очков."],
  ...alike("expected_step expected_landing", [
    "The move {text} cannot be read.",
    "Не удалось прочитать ход {text}.",
  ]),
  "error.ambiguous_play": [
    "{text} may be {first} or {second}.",
    "{text} может значить и {first}, и {second}.",
  ],
  ...alike("not_json not_an_object not_utf8 not_base64 number_too_long nested_too_deeply", [
    "This is no sound JSON.",
    "Этот JSON повреждён.",
  ]),
  ...alike("too_large line_too_long too_many_values too_many_items", [
    "That is too large to be read.",
    "Это слишком велико, чтобы прочитать.",
  ]),
  ...alike("missing_field unknown_field wrong_type out_of_range", [
    "The field “{field}” is missing or wrong.",
    "Поле «{field}» пропущено или неверно.",
  ]),
  ...alike("unreadable impossible_record invalid_position", [
    "This record cannot be read: {message}",
    "Эту запись не удалось прочитать. Подробности: {message}",
  ]),
  ...alike("bad_weights weights_missing", [
    "The engine's network is missing or damaged.",
    "Сеть движка не найдена или повреждена.",
  ]),
  ...alike("too_much_work too_long too_many_trials", [
    "This server does not allow that much work.",
    "Этот сервер не берёт такую большую работу.",
  ]),
  ...alike("too_many_jobs no_room too_slow", [
    "The server is busy. Try again in a moment.",
    "Сервер занят. Повторите чуть позже.",
  ]),
  ...alike("foreign_host foreign_origin", [
    "The server does not answer to this address. Start it with --allow-host.",
    "Сервер не отвечает по этому адресу. Запустите его с --allow-host.",
  ]),
  "error.endless_game": ["These games do not come to an end.", "Эти партии не заканчиваются."],
  "error.stopped": ["The work was stopped.", "Работа остановлена."],
  // No player can cause these: the page and the engine are out of step.
  ...alike(
    `other_version no_route one_of_fields point_count needs_stakes needs_trials needs_record
     needs_evaluator bad_target effort_needs_network random_policy_depth random_policy_cube no_replies
     wrong_seat unused_field undo_not_own bad_state
     other_sums bad_round review_keeps_terms review_finished unreadable_stakes cubeless_with_stakes`,
    [
      "The engine did not understand the page. Reload it.",
      "Движок не понял страницу. Обновите её.",
    ],
  ),
};
