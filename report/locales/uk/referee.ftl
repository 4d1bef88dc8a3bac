# Model-translated from English.

language-name = Українська
decimal-sign = ,

## Lengths and pieces. A piece's name is capitalised where it begins a sentence.

length-mm = { $number } мм
length-cm = { $number } см
length-give-or-take = { $length }, плюс-мінус { $sigma }
length-just-over = трохи більш як { $length }
length-plus-minus = { $length } ± { $sigma }
piece-fugitive = утікач { $number }
piece-pursuer = { $number ->
    [1] переслідувач
   *[other] переслідувач { $number }
}

## What happened

event-start = { $half ->
    [1] Починається перший тайм.
   *[2] Починається другий тайм.
} Тікає: { $fugitive }. Наздоганяє: { $pursuer }.
event-hint = { $piece } має починати ближче до свого краю.
event-step = { $piece } робить крок.
event-too-long = { $piece } зробив задовгий крок.
event-too-short = { $piece } зробив закороткий крок.
event-out-of-turn = { $piece } ступив поза чергою. Якщо суперник пропустив хід, натисніть «Пас».
event-off-board = { $piece } вийшов за край поля.
event-out-of-play = { $piece } уже поза грою і не може ходити.
event-wrongly-removed = { $piece } зник із поля, хоча ще у грі. Поставте його на місце.
event-take-back = { $piece } бере крок назад.
event-nudge = { $piece } трохи зсунувся.
event-line = { $piece } досягає лінії { $line }: { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}.
event-capture = { $piece } спійманий.
event-frozen = { $piece } спійманий і завмирає.
event-freed = { $piece } знову вільний.
event-near-capture = { $piece } ледве вислизає.
event-near-line = { $piece } трохи не дістає до лінії { $line }.
event-near-freed = { $piece } ще не звільнений, хоча бракує зовсім трохи.
event-near-edge = { $piece } ледве втримався на полі.
event-lifted = { $piece } залишає поле.
event-pass = Пропуск ходу: { $name }.
event-pass-late = Пропуск ходу: { $name }. Отже, той крок був у свою чергу.
event-half-end = Тайм { $half } закінчено. { $name }: { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}.
event-half-agreed = Тайм { $half } закінчено за згодою. { $name }: { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}.
event-half-corrected = Рахунок тайму { $half } виправлено. { $name }: { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}.
event-reopened = Тайм триває.
event-upheld = Гравці підтвердили рішення.
event-overruled = Гравці скасували рішення.
event-undone = Гравці скасували останню дію.
event-withdrawn = Суддя відкликає рішення, яке спростувала сама гра.
event-corrected = { $piece } стоїть там, де вказали гравці.
event-placed = { $piece } тепер стоїть тут.
event-removed = { $piece } розпізнаний помилково, його прибрано.
event-roles = У першому таймі тікає: { $name }.
event-values = Вартість утікачів: { $values }.
event-lots-fugitives = За жеребом починають утікачі.
event-lots-pursuers = За жеребом починають переслідувачі.
event-sight-lost = Я не бачу гри.
event-sight-regained = Я знову бачу поле.
event-yes = Відповідь: так.
event-no = Відповідь: ні.
question-position = Частини гри не було видно. Фішки й рахунок правильні?
question-caught = Мені не було видно. Чи спійманий { $piece }?
question-home = Мені не було видно. Чи дістався { $piece } додому?
question-reached = Мені не було видно. Чи досяг { $piece } лінії { $line }?
question-frozen = Мені не було видно. Чи { $piece } зараз спійманий і завмер?
question-first-half = Про перший тайм: { $question }

## The result

result-win = Перемагає { $name }, { $more } на { $fewer }.
result-win-tie = За рахунку { $more } на { $fewer } перемагає { $name }.
result-draw = Нічия, { $more } на { $fewer }.
result-by-line = Вирішує кількість утікачів на лінії { $line }: { $more } проти { $fewer }.
result-by-capture = Очок і ліній порівну, тож вирішує, хто швидше спіймав останнього: на ході { $sooner } проти ходу { $later }.
result-by-only-capture = Очок і ліній порівну, але спіймати когось вдалося лише переможцеві.
result-level = Усі додаткові показники теж рівні.

## Spoken calls

call-start = { $half ->
    [1] Перший тайм. Граймо!
   *[2] Другий тайм. Граймо!
}
call-too-long = Задовгий крок!
call-too-short = Закороткий крок!
call-out-of-turn = Поза чергою!
call-off-board = За краєм поля!
call-out-of-play = Ця фішка поза грою.
call-wrongly-removed = Бракує фішки. Поставте її на місце.
call-take-back = Крок узято назад.
call-line = { $line ->
    [1] Перша лінія!
    [2] Друга лінія!
   *[3] Удома!
}
call-capture = Спіймано!
call-frozen = Замріть!
call-freed = Звільнено!
call-near-capture = Не спіймано.
call-not-quite = Ще трохи.
call-close = Це на межі.
call-half-end = Кінець тайму. { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}.

## Measurements

evidence-step = Довжина кроку — { $length }. Ця фішка може ступати на { $diameter } із допуском { $tolerance }.
evidence-take-back = Відстань до початку кроку — { $length }. До { $limit } вважається поверненням кроку.
evidence-edge = Фішка виступає за край на { $length }. Дозволено до { $limit }.
evidence-over-line = Фішка заходить за лінію { $line } на { $length }. Лінію зараховано, якщо бракує не більше ніж { $limit }.
evidence-on-line = Фішка якраз торкається лінії { $line }.
evidence-at-line = Лінію { $line } зараховано: проміжок — { $length }, а дозволено до { $limit }.
evidence-touch = Вони якраз торкаються.
evidence-short-of-line = До лінії { $line } бракує { $length }. Лінію зараховано, якщо бракує не більше ніж { $limit }.
evidence-overlap = Їхні місця перекриваються на { $length }. Проміжок до { $limit } вважається дотиком.
evidence-gap = Проміжок — { $length }. До { $limit } вважається дотиком.
evidence-lifted = Це було на межі, і гравці зняли фішку, тож її спіймано.
evidence-close = Це рішення на межі.
gap-overlap = { $first } і { $second } торкаються: за виміром вони ближче за дотик на { $length }.
gap-touch = { $first } і { $second } торкаються в межах допуску: проміжок — { $length }.
gap-just-touch = { $first } і { $second } якраз торкаються.
gap-on-line = { $piece } якраз торкається лінії { $line }, отже досяг її.
gap-apart = { $first } і { $second } не торкаються: проміжок — { $length }.
gap-over-line = { $piece } досяг лінії { $line } і заходить за неї на { $length }.
gap-at-line = { $piece } досяг лінії { $line } у межах допуску: проміжок — { $length }.
gap-short-of-line = { $piece } не дістає до лінії { $line } на { $length }.
verdict-empty = На полі немає фішок.
verdict-count = На полі: { $fugitives ->
    [one] { $fugitives } утікач
    [few] { $fugitives } утікачі
   *[many] { $fugitives } утікачів
} і { $pursuers ->
    [one] { $pursuers } переслідувач
    [few] { $pursuers } переслідувачі
   *[many] { $pursuers } переслідувачів
}.
verdict-no-contact = Жодні фішки не торкаються.
verdict-reached = { $piece } досяг лінії { $line }.

## Refusals

refusal-not-playing = Тайм зараз не триває. Спершу розставте фішки.
refusal-under-way = Це треба зробити до першого кроку в таймі.
refusal-nothing-to-undo = У цьому таймі нічого скасовувати.
refusal-no-such-ruling = Це рішення або запитання вже не чинне.
refusal-no-such-piece = Цієї фішки немає у грі.
refusal-does-not-apply = Це вже зараховано, або воно не стосується цієї фішки.
refusal-off-board = Це місце не на полі.
refusal-occupied = Там стоїть інша фішка.
refusal-piece-count = Має бути від 1 до 9 утікачів і від 1 до 3 переслідувачів.
refusal-values = У грі з вартістю втікачів кожну вартість треба дати рівно одному з них.
impossible-game-and-size = Для гри на підлозі потрібне поле завдовжки щонайменше 2 м, а для настільної — коротше.
impossible-line-order = Лінії I, II і III мають лежати на полі саме в такому порядку від краю втікачів.
impossible-first-line = Лінія I має бути далі ніж { $length } від краю, щоб утікачі могли стати перед нею.
impossible-last-line = Щоб повністю перейти лінію III, утікачеві потрібно { $length } поля за нею. Пересуньте лінію або зараховуйте дотик.
impossible-fugitives = Утікачів має бути від 1 до { $most }.
impossible-pursuers = Переслідувачів має бути від 1 до { $most }.
impossible-crowded = Стільки фішок такого розміру не вміститься вздовж краю. Візьміть менше фішок або ширше поле.
impossible-step-tolerance = Допуск кроку має бути більшим за 0 і не більшим за { $length }, інакше будь-який зсув буде кроком.
impossible-contact-tolerance = Допуск дотику має бути від 0 до { $length }.
unreadable-size = Запишіть розмір як ширину x довжину в сантиметрах, наприклад 30x42, 29,7x42, 300x420мм або A3.
unreadable-size-range = Кожна сторона поля має бути від { $shortest } до { $longest } см.
unreadable-lines = Запишіть лінії як три відстані в сантиметрах за зростанням, наприклад 10/20/35, або як classic, traditional чи auto.
rules-file-too-large = Файл більший за { $most } КБ, тож це не домашні правила.
rules-file-empty = У файлі немає жодного правила.
rules-file-newer = Ці правила збережено новішою версією Sonor. Оновіть програму, щоб ними скористатися.
rules-file-line = Не вдається прочитати рядок { $line }. Пишіть кожне правило як назва = значення або почніть рядок із #, щоб зробити його приміткою.
rules-file-twice = { $key } задано двічі. Залиште один із двох рядків.
rules-file-unknown = Правила { $key } не існує. Є такі правила: { $keys }.
rules-file-value = { $key } не може бути «{ $value }». Запишіть за одним із цих зразків: { $example }.

## The exported page

page-title = Сонор: { $first } і { $second }
page-unfinished = Матч не дограно.
page-trails = Сліди
page-half = Тайм { $half }. Тікає { $name }: { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}.
page-legend = Фішки з номерами — утікачі. Незафарбовану спіймали на цьому місці.
page-disputes = Спіймані, порушення та спірні моменти
page-no-disputes = Їх не було.
page-called = Так вирішили гравці.
page-cancelled = Це взято назад або скасовано.
page-before = До
page-after = Після
page-log = Усе, що відбулося
