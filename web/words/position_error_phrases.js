// What can be wrong with a position, an ID, the stakes or an action, by its code.
import { alike } from "./error_phrases.js";

/** @type {Phrases} */
export const POSITION_ERROR_PHRASES = {
  "error.too_many_checkers": [
    "{side}: too many checkers, {count} of {checkers}.",
    "{side}: слишком много шашек, {count} из {checkers}.",
  ],
  "error.too_few_checkers": [
    "{side}: too few checkers, {count} of {checkers}.",
    "{side}: не хватает шашек, {count} из {checkers}.",
  ],
  "error.winner_on_roll": [
    "{side}: no checker is on the board.",
    "{side}: на доске нет ни одной шашки.",
  ],
  "error.both_finished": ["The board is empty.", "На доске нет шашек."],
  "error.deadlock": ["Neither side could ever move.", "Ни одна сторона не может ходить."],
  "error.shared_point": [
    "Both sides stand on point {point}.",
    "На пункте {point} стоят шашки обеих сторон.",
  ],
  "error.no_bar": ["Long nardy has no bar.", "В длинных нардах нет бара."],
  "error.miscount": [
    "{side}: {count} borne off while others are not home. If none is miscounted, write: {position}",
    "{side}: выброшено {count}, хотя не все шашки дома. Если это не ошибка, напишите: {position}",
  ],
  "error.looks_like_long_nardy": [
    "This ID does not say its game: write “long” or “backgammon” before it.",
    "По этому ID не понять игру: напишите перед ним «long» или «backgammon».",
  ],
  "error.untrained_rules": [
    "The network was not trained for these rules, so its numbers may be far out.",
    "Сеть не обучалась на этих правилах, оценки могут быть неточны.",
  ],
  "error.expected_two_sides": [
    "A position has two sides with “vs” between them, as in 24:13 18 13 vs 24:15.",
    "В позиции две стороны, а между ними «vs», например: 24:13 18 13 vs 24:15.",
  ],
  "error.expected_point": [
    "Write points such as 18, 24:13, bar or off:3, with “vs” between the sides.",
    "Пункты пишутся так: 18, 24:13, bar или off:3, а между сторонами — «vs».",
  ],
  "error.no_such_point": ["Points are numbered from 1 to 24.", "Пункты нумеруются от 1 до 24."],
  "error.point_named_twice": [
    "Name each point once, as in 18:2.",
    "Каждый пункт называется один раз, например 18:2.",
  ],
  "error.no_such_option": [
    "The options are checkers, block, block_in_passing and second_from_head.",
    "Есть только такие правила: checkers, block, block_in_passing и second_from_head.",
  ],
  "error.start_of_other_game": [
    "That is a start of backgammon.",
    "Это начальная позиция коротких нард.",
  ],
  "error.text_too_long": ["That text is too long.", "Слишком длинный текст."],
  "error.id_field_count": [
    "This ID needs {needed} fields, and has {count}.",
    "В этом ID должно быть полей: {needed}, а их {count}.",
  ],
  "error.snowie_field_count": [
    "The position of an illegal play needs {needed} fields.",
    "В позиции после неверного хода должно быть полей: {needed}.",
  ],
  "error.not_for_sgf": ["SGF cannot hold this match.", "Этот матч нельзя записать в SGF."],
  "error.bad_id_field": ["This ID has a wrong field: {text}.", "В этом ID неверное поле: {text}."],
  "error.bad_xgid_board": [
    "An XGID's board has 26 dashes and letters.",
    "Доска в XGID — это 26 букв и дефисов.",
  ],
  "error.bad_position_id": ["That is no Position ID.", "Это не Position ID."],
  "error.bad_cube_owner": [
    "This ID gives the cube to neither player.",
    "В этом ID куб не принадлежит никому.",
  ],
  "error.wrong_bar": ["A checker is on the other side's bar.", "Шашка стоит на чужом баре."],
  "error.crawford_score": [
    "In the Crawford game one side has {needed} of {length} points.",
    "В партии Кроуфорда у одной из сторон {needed} из {length} очков.",
  ],
  "error.crawford_cube": [
    "The cube is not turned in the Crawford game.",
    "В партии Кроуфорда нет даве.",
  ],
  "error.score_ends_match": ["At that score the match is over.", "При таком счёте матч окончен."],
  "error.too_far_away": [
    "A side can need {most} points at most.",
    "До победы может оставаться не больше {most} очков.",
  ],
  "error.doubled_without_cube": ["This cube cannot be turned.", "При таком кубе даве невозможно."],
  "error.no_start": [
    "Backgammon has a start for 15 or 3 checkers only.",
    "В коротких нардах начальная позиция есть только для 15 или 3 шашек.",
  ],
  "error.long_nardy_option": [
    "{field} is a rule of long nardy alone.",
    "Правило {field} есть только в длинных нардах.",
  ],
  "error.bad_match_length": ["{text} is no length of a match.", "{text} — не длина матча."],
  "error.bad_fibs_seat": [
    "In this FIBS line the colour and the direction must be 1 or -1.",
    "В этой строке FIBS цвет и направление должны быть 1 или -1.",
  ],
  "error.cube_above_limit": [
    "The cube stops at {limit} in this game.",
    "В этой игре куб не бывает больше {limit}.",
  ],
  "error.not_a_power_of_two": ["A cube cannot show {value}.", "На кубе не бывает числа {value}."],
  "error.needs_cube": [
    "Without a cube there is no owner, Jacoby rule or beaver.",
    "Без даве не бывает ни владельца куба, ни правила Якоби, ни биверов.",
  ],
  "error.money_rule_in_match": [
    "A match has neither the Jacoby rule nor beavers.",
    "В матче нет ни правила Якоби, ни биверов.",
  ],
  "error.crawford_in_money": [
    "Only a match has a Crawford game.",
    "Партия Кроуфорда бывает только в матче.",
  ],
  "error.doubled_after_roll": ["A double comes before the roll.", "Даве предлагают до броска."],
  "error.double_too_early": [
    "The cube cannot be turned before the first move.",
    "До первого хода даве не предлагают.",
  ],
  "error.cube_not_owned": ["The opponent owns the cube.", "Куб у соперника."],
  "error.no_beavers": ["This game has no beavers.", "В этой игре нет биверов."],
  "error.finished_start": [
    "A game cannot begin from a finished position.",
    "С оконченной позиции партию не начать.",
  ],
  "error.match_over": ["The match is over.", "Матч окончен."],
  "error.nothing_to_undo": ["There is nothing to undo.", "Отменять нечего."],
  ...alike("opening_double tied_opening", [
    "Equal dice are thrown again in the opening throw.",
    "При розыгрыше первого хода одинаковые зары перебрасывают.",
  ]),
  ...alike("bad_dice unreadable_dice no_roll", [
    "A roll is two dice from 1 to 6.",
    "Бросок — это два зара от 1 до 6.",
  ]),
  ...alike("no_such_score unreadable_score score_needs_length", [
    "No match has that score.",
    "Такого счёта в матче не бывает.",
  ]),
  ...alike("contradicts_option other_rules other_game", [
    "That is for other rules than those in force.",
    "Это не подходит к действующим правилам.",
  ]),
  ...alike("no_id_for_game too_large_for_id", [
    "An ID cannot hold this position.",
    "Эту позицию нельзя записать как ID.",
  ]),
  ...alike(
    `already_started already_rolled not_rolled starter_unknown double_unanswered no_double
     resignation_unanswered no_resignation game_unfinished`,
    ["That cannot be done at this point of the game.", "В этот момент партии так сделать нельзя."],
  ),
};
