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
