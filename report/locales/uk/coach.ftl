# Model-translated from English.

## The computer

level-beginner = Новачок
level-easy = Легкий
level-medium = Середній
level-strong = Сильний
coach-floor = Комп’ютер грає лише в настільну гру.

## A step in words. $piece is in the nominative, and $other in the genitive, which is also its accusative.

tell-only = утікач
tell-leading = передній утікач
tell-hindmost = задній утікач
tell-nearest = найближчий до переслідувача втікач
tell-painted = { $colour ->
    [red] червоний
    [yellow] жовтий
    [green] зелений
    [blue] синій
    [purple] фіолетовий
    [white] білий
   *[black] чорний
} утікач
tell-other-only = втікача
tell-other-leading = переднього втікача
tell-other-hindmost = заднього втікача
tell-other-nearest = найближчого втікача
tell-other-painted = { $colour ->
    [red] червоного
    [yellow] жовтого
    [green] зеленого
    [blue] синього
    [purple] фіолетового
    [white] білого
   *[black] чорного
}
tell-other-numbered = втікача { $number }
tell-toward = { $piece } іде до { $other }.
tell-catching = { $piece } ловить { $other }.
tell-in-front-of = { $piece } іде перехопити { $other }.
tell-away = { $piece } тікає просто від переслідувача.
tell-ahead = { $piece } іде просто вперед.
tell-back = { $piece } іде просто назад.
tell-slanting = { $piece } іде { $along ->
    [1] навскіс уперед
    [0] убік
   *[other] навскіс назад
}, { $across ->
    [out] до краю
    [in] до середини
   *[other] куди показує стрілка
}.

## Why a step is good

reason-catches-several = { $piece } може цим кроком спіймати відразу кількох.
reason-catches = { $piece } може зараз спіймати { $other }.
reason-cuts-off = Так { $piece } може наздогнати { $other } ще до лінії { $line }.
reason-closes-in = Так { $piece } наближається до втікачів.
reason-reaches = { $piece } може цим кроком { $line ->
    [III] дістатися додому
   *[other] досягти лінії { $line }
}.
reason-dodges = Тут { $piece } якраз поза досяжністю переслідувача.
reason-lures = { $piece } може відманити переслідувача, і { $friend } виграє час.
reason-delays = Так { $piece } затягує погоню.
reason-spreads = { $piece } відходить від інших, щоб переслідувачеві довелося йти далі.
reason-keeps-away = Так { $piece } тримається далі від переслідувача.
reason-races = Так { $piece } може досягти лінії { $line }, перш ніж його наздоженуть.
reason-advances = { $piece } наближається до наступної лінії.

## Advice

advice-step = { $telling } До x { $x }, y { $y }.
advice-pass = Жодній фішці нікуди ступити, тож пропустіть хід.
advice-expected = Очікувані очки втікачів: близько { $points }.
advice-match-over = У цьому матчі зараз не триває жоден тайм. Де він вирішився, покаже `sonor review`.
unplayable-spares = На фото більше фішок, ніж за правилами. Приберіть запасні з поля або вкажіть домашні правила.
advice-not-json = Це не фото й не позиція в JSON: { $why }
advice-too-long = Позиція в JSON може мати щонайбільше { $kilobytes } КБ.
advice-cannot-read = Не вдається прочитати { $path }: { $why }
advice-lines-reached = "lines_reached" має бути 0, 1, 2 або 3.
unplayable-missing = На полі немає { $side ->
    [fugitive] жодного втікача
   *[other] переслідувача
}.
unplayable-too-many = { $side ->
    [fugitive] Утікачів
   *[other] Переслідувачів
} може бути щонайбільше { $most }.
unplayable-twice = { $piece } вказаний двічі.
unplayable-size = { $piece } замалий або завеликий для цього поля.
unplayable-off-board = { $piece } стоїть поза полем.
unplayable-overlap = { $piece } і { $second } стоять один на одному.
unplayable-over = Усі втікачі вдома або спіймані, тож тайм закінчено.

## The review

review-title = Де вирішувався матч
review-half = Тайм { $half }, тікає { $name }
review-graph = Очки, на які могли розраховувати втікачі, хід за ходом
review-moment = { $name }, тайм { $half }, хід { $turn }
review-cost = Тут можна було здобути ще близько { $cost } { $count ->
    [few] очок
    [many] очок
   *[other] очка
}.
review-cost-pursuer = Тут можна було не віддати близько { $cost } { $count ->
    [few] очок
    [many] очок
   *[other] очка
}.
review-played = Зіграно: { $step }
review-stood = Зіграно: { $piece } лишився на місці.
review-better = Краще: { $step }
review-well-played = { $name }: жодної помітної помилки. Гарна гра!
review-nothing = Для розбору зіграно замало.
review-legend = Пунктирна стрілка — зіграний крок, а зелена — кращий.

## Playing against the computer, and hints

computer-name = Комп’ютер ({ $level })
computer-play = З комп’ютером
computer-play-detail = На полі або тут
computer-level = Як добре йому грати?
level-beginner-detail = Він щойно навчився грати.
level-easy-detail = Він грає розважливо, але не думає наперед.
level-medium-detail = Він складає плани, часом невдалі.
level-strong-detail = Він грає на повну силу.
computer-i-flee = Спершу тікаю
computer-i-pursue = Спершу ловлю
computer-your-name = Ваше ім’я
computer-on-board = На полі
computer-on-board-detail = Його кроки робите ви
computer-on-screen = На екрані
computer-on-screen-detail = Камера не потрібна
computer-thinking = Комп’ютер думає.
computer-strayed = Я обрав інший крок, але гратиму звідси. Ваш хід.
computer-welcome = Комп’ютер ходить, коли ступлять усі ваші фішки. Введіть pass, щоб закінчити хід раніше, або hint для підказки.
computer-needs-live = Комп’ютер грає через живу камеру або набором, але не у відео.
hint-ask = Підказка
event-advised = { $name } бере підказку.
refusal-no-hints = У суворій грі та у грі на підлозі підказок немає.
computer-its-own = Тут ходить комп’ютер.

## The review in the window

review-open = Розбір
review-thinking = Переглядаю матч…
review-earlier = Попередній момент
review-later = Наступний момент
review-graph-above = Графік показує очки, на які могли розраховувати втікачі, хід за ходом.
again-title = Спробувати ще
again-restart = Спочатку
again-your-turn = Ваш хід. Це тренування, тож матч не зміниться. Очки: { $points }.
again-computers-turn = Хід комп’ютера. Очки: { $points }.
again-better = Цього разу втікачі мають { $now }, а в матчі мали { $then }. У вас вийшло краще!
again-over = Цього разу втікачі мають { $now }, а в матчі мали { $then }. Ще спроба?
question-ask = Як би ви зіграли?
question-fugitives = Утікачі
question-pursuer = Переслідувач
question-thinking = Думаю…

## The rules, for the lesson and for print

rules-title = Як грати в сонор
rule-start-title = Початок
rule-start = Один гравець тікає втікачами, а другий наздоганяє. Кожна сторона починає біля свого краю: утікачі — біля того, що найближчий до лінії I.
rule-spare-title = Запасна фішка
rule-spare = Кожна сторона має одну запасну фішку поза полем. Притисніть свою фішку, поставте запасну впритул до неї в будь-якому напрямку й підніміть першу. Тепер запасна — вона.
rule-step-title = Хід
rule-step = Починають утікачі, далі ви ходите по черзі. За хід кожна ваша фішка може ступити один раз або лишитися на місці.
rule-line-title = Лінії
rule-line = Утікач дістає очко за кожну лінію, якої торкнувся. На лінії III він удома й у безпеці.
rule-capture-title = Спійманий
rule-capture = Утікача спіймано, якщо після кроку він торкається переслідувача або стоїть на шляху його кроку. Він залишає поле, а його очки лишаються.
rule-half-title = Тайм
rule-half = Тайм закінчується, коли всі втікачі вдома або спіймані. Тоді ви міняєтеся ролями. Матч виграє той, хто набрав більше очок утікачами.
rule-tie-title = Рівний рахунок
rule-tie = За рівних очок перемагає той, у кого більше втікачів на лінії III, далі — на лінії II, далі — хто спіймав останнього за менше ходів.
rule-floor = На підлозі фішки — це ви: стійте на одному крузі, а другий несіть. Утікачі ступають усі разом. Спійманий завмирає, доки друг не торкнеться його круга.

## The lesson

lesson-next = Далі
lesson-skip = Пропустити
lesson-before = Попередня сторінка
lesson-play = Зіграти матч
lesson-start-fugitives = Бракує двох утікачів. Торкніться їхніх кілець, щоб поставити їх.
lesson-start-pursuer = Тепер торкніться великого кільця, щоб поставити переслідувача.
lesson-start-missed = Не тут. Пошукайте пунктирне кільце біля краю.
lesson-start-done = Усі готові до гри.
lesson-spare-tag = запасна
lesson-spare-stand = Торкніться поруч із фішкою, щоб поставити запасну впритул.
lesson-spare-lift = Тепер торкніться першої фішки, щоб підняти її.
lesson-spare-done = Це і є крок: завдовжки якраз як ширина фішки.
lesson-step-do = Ступіть всіма трьома: торкніться втікача, а потім місця, куди йому йти.
lesson-step-done = Це був ваш хід. Далі ходив би переслідувач.
lesson-line-do = Ведіть втікача вперед, доки він не торкнеться лінії I.
lesson-line-done = Очко!
lesson-capture-do = Тепер наздоганяєте ви. Торкайтеся втікача, доки не спіймаєте його.
lesson-capture-done = Спіймано! Переслідувач ширший, тож і кроки в нього довші.
lesson-half-do = Біжіть якнайдалі й не збивайтеся докупи. Очки: { $points } з 9.
lesson-half-done = У вас { $points } з 9, і тепер ви вмієте грати.
