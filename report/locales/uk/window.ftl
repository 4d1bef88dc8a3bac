# Model-translated from English.

## Everywhere

ui-name = Сонор
ui-tagline = Суддя для вашої гри
ui-back = Назад
ui-close = Закрити
ui-done = Готово
ui-yes = Так
ui-no = Ні
ui-board = Поле
ui-board-size = { $name } см
ui-fugitive = Утікач
ui-pursuer = Переслідувач
ui-line = Лінія { $name }
ui-saved-as = Збережено як { $name }
ui-open-saved = Відкрити

## The first screen

ui-resume = Продовжити останній матч
ui-play = Грати з камерою
ui-play-first-time = Виберіть камеру й розставте фішки
ui-play-with = Камера: { $name }
ui-play-with-phone = З вашим телефоном
ui-on-screen = Грати на екрані
ui-on-screen-detail = Без поля й без камери
ui-open = Фото чи відео
ui-open-detail = Розсудити суперечку
ui-demo = Дивитися демо
ui-demo-detail = Змодельований матч
ui-how-to-play = Як грати
ui-history = Історія
ui-house-rules = Домашні правила
ui-print = Надрукувати поле
ui-settings = Налаштування

## Choosing a camera

ui-cameras-title = Яка камера бачить поле?
ui-cameras-how = Натисніть зображення, на якому видно поле. Поставте камеру так, щоб вона бачила всі чотири кути, найкраще згори.
ui-looking-for-cameras = Шукаю камери…
ui-live-picture = Зображення з неї наживо
ui-use-phone = Мій телефон
ui-use-phone-detail = Скануйте код, без застосунку
ui-phone-code = Код, який треба сканувати телефоном
ui-phone-warning = Браузер один раз попередить, бо сторінка надходить із цього комп’ютера, а не із сайту. Натисніть, як показано нижче, і дозвольте камеру.
ui-network-camera = Мережева камера
ui-network-address = Адреса камери
ui-keep-password = Запам’ятати разом із паролем
ui-connect = Під’єднати

## Setting up

ui-setup-title = Підготовка
ui-camera = Камера
ui-mark-by-hand = Позначити вручну
ui-stage-board = Поле
ui-stage-names = Гравці
ui-stage-pieces = Фішки
ui-waiting-for-picture = Чекаю на зображення…
ui-looking-for-board = Шукаю поле…
ui-accuracy = Знайдено. Очікувана точність вимірів близько ± { $name }.
ui-accuracy-by-hand = Позначено вручну. Очікувана точність близько ± { $name }.
ui-who-flees = Хто тікає?
ui-who-pursues = Хто наздоганяє?
ui-lay-out = Поставте кожну сторону біля її краю. Гра почнеться сама.
ui-lay-out-floor = Кожна дитина стає на круг: утікачі перед лінією I, переслідувачі на дальній половині. Гра почнеться сама.
ui-laid-out = { $seen } з { $wanted }
ui-ready = Готово. Робіть крок!
ui-place-title = Позначте поле
ui-place-how = Перетягніть кільця 1 і 2 на кути краю втікачів, а 3 і 4 на кути краю переслідувача. Лінії програма пошукає сама.
ui-place-turn = Обернути
ui-place-lines = Ліній не знайдено. Посуньте на них I, II і III, а тоді завершіть.
ui-place-swap = Поміняти краї
ui-find-unaided = Знайти автоматично
ui-corner-fugitives = Кут { $name } на краю втікачів
ui-corner-pursuer = Кут { $name } на краю переслідувача
ui-line-one-end = Один кінець лінії { $name }
ui-line-other-end = Другий кінець лінії { $name }

## Playing

ui-half = Тайм
ui-half-time = Перерва
ui-full-time = Кінець
ui-points-of = { $name }: { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}
ui-role-flees = Тікає
ui-role-pursues = Наздоганяє
ui-role-to-step = Ходить
ui-role-won = Перемога
ui-turn-fugitives = { $name }: { $count ->
    [one] може ступити { $count } утікач
    [few] можуть ступити { $count } утікачі
   *[many] можуть ступити { $count } утікачів
}
ui-turn-pursuer = { $name }: крок переслідувача
ui-turn-fugitives-floor = Утікачі, крок!
ui-turn-pursuers-floor = Переслідувачі, крок!
ui-turn-on-screen = { $name }: натисніть фішку, а тоді куди їй іти
ui-lots-decide = Хто починає, вирішує жереб.
ui-draw-lots = Кинути жереб
ui-look = Глянути
ui-paused = Пауза. Суддя не дивиться.
ui-camera-away = Пауза, доки не повернеться камера.
ui-cannot-play = Цей файл не вдається відтворити.
ui-video-over = Відео закінчилося.
ui-waiting-for-pieces = Чекаю, доки розставлять фішки.
ui-referee-stopped = Суддя зупинився через помилку в Сонорі. Усі рішення збережено: вийдіть із матчу й продовжте його з першого екрана.
ui-try-again = Спробувати ще раз
ui-other-camera = Вибрати іншу камеру
ui-use-camera = Увімкнути камеру
ui-go-on-on-screen = Грати далі без камери
ui-leave = Вийти з матчу
ui-pass = Пас
ui-undo = Хід назад
ui-end-half = Кінець тайму
ui-pause = Пауза
ui-go-on = Далі
ui-fast = Швидко
ui-progress = Скільки вже розсуджено
ui-inspect = Звірити
ui-hall = Велике табло
ui-show-board = Показати поле й рішення
ui-mute = Вимкнути звук
ui-unmute = Увімкнути звук
ui-more = Ще
ui-this-match = Цей матч
ui-swap-roles = Ролі навпаки
ui-store-pictures = Зберігати знімки рішень
ui-store-pictures-why = На них діти, тому вони зберігаються, лише якщо ви це ввімкнете, і лише відтоді.
ui-give-values = Вартість
ui-values-how = Кожен утікач дістає свою вартість на кожній лінії. Натисніть двох утікачів, щоб обміняти їхні вартості.
ui-worth = { $points ->
    [one] { $points } очко за лінію
    [few] { $points } очки за лінію
   *[many] { $points } очок за лінію
}

## Half-time and the result

ui-swap-title = Міняйтеся ролями!
ui-swap-flees = { $name } бере втікачів
ui-swap-pursues = { $name } бере переслідувача
ui-to-beat = { $name } має { $points ->
    [one] { $points } очко
    [few] { $points } очки
   *[many] { $points } очок
}. Наберіть більше!
ui-swap-how = Поміняйтеся місцями або розверніть поле.
ui-swap-how-floor = Поміняйтеся кругами й сторонами поля.
ui-start-second-half = Почати другий тайм
ui-reached-lines = Досягли лінії
ui-points = Очки
ui-rematch = Реванш
ui-rematch-detail = Спершу тікає { $name }
ui-replay-and-save = Повтор і експорт

## Disputes

ui-overlap = перекриття { $length }
ui-before = До
ui-after = Після
ui-earlier-ruling = Попереднє рішення
ui-later-ruling = Наступне рішення
ui-nothing-measured = Це рішення не спирається на вимір.
ui-close-call = На самій межі
ui-was-upheld = Підтверджено
ui-was-overruled = Скасовано
ui-was-cancelled = Узято назад
ui-uphold = Підтвердити
ui-overrule = Скасувати
ui-measure-moment = Виміряти
ui-moment-title = Поле в ту мить
ui-inspect-title = Виміряти, оголосити чи виправити
ui-measuring = Вимірюю…
ui-from-above = Показати схему поля
ui-tool-measure = Виміряти
ui-tool-move = Посунути
ui-tool-add = Додати
ui-tool-remove = Прибрати
ui-tool-side = Сторона
ui-tool-ring = Обвід
ui-tool-line = Лінія
ui-tap-missed = Натисніть пропущену фішку, і її буде виміряно.
ui-side-how = Натисніть фішку, щоб передати її іншій стороні.
ui-ring-how = Натисніть фішку. Перетягніть обвід на її основу, а повзунком поруч зробіть його ширшим чи вужчим.
ui-line-how = Обведіть лінію так, як її намальовано, або натисніть там, де вона має проходити. Зображення рухають два пальці або права кнопка миші.
ui-ring-middle = Середина обводу
ui-ring-rim = Ширина обводу
ui-nothing-there = Там нічого не вдається виміряти. Збільште зображення й спробуйте ще раз.
ui-undo-correction = Скасувати
ui-mark-instead = Якщо на цьому фото видно дошку, натомість можна позначити її вручну.
ui-zoom-in = Збільшити
ui-zoom-out = Зменшити
ui-look-at = Подивитися на { $name }
ui-remedy = Виправити це допоможе «{ $name }».
ui-save-picture = Зберегти
ui-set-known = Ваші виправлення збережено для наступного фото й матчу.
ui-forget-set = Забути мої виправлення
ui-forget-title = Забути ваші виправлення?
ui-forget-what = Виправлення ваших фото й усе, чого вони навчили про вашу дошку та фішки, буде видалено назавжди.
ui-set-forgotten = Усе, чого ви навчили про своє поле й фішки, забуто.
ui-measure-first = Натисніть фішку.
ui-measure-second = Тепер натисніть іншу фішку або номер лінії.
ui-measure-again = Щоб виміряти інше, натисніть дві фішки або фішку й номер лінії.
ui-move-how = Перетягніть хибно розпізнану фішку туди, де вона справді стоїть. Це не крок.
ui-add-how = Виберіть сторону й натисніть там, де стоїть пропущена фішка.
ui-remove-how = Натисніть фішку, якої насправді немає.
ui-call-capture = Його спіймано
ui-call-line = Він досяг лінії
ui-call-freed = Його звільнено

## History

ui-records = Гравці
ui-records-empty = Перемоги кожного названого гравця з’являться тут після завершеного матчу.
ui-replay = Повтор
ui-delete = Видалити
ui-delete-title = Видалити цей матч?
ui-delete-what = Матч { $name } буде видалено назавжди разом зі знімками.
ui-delete-yes = Так, видалити
ui-keep = Залишити
ui-save-page = Зберегти сторінку
ui-save-json = JSON
ui-export-pictures = Додати до сторінки знімки з дітьми
ui-play-replay = Відтворити
ui-step-back = На крок назад
ui-step-on = На крок уперед
ui-timeline = Шкала часу

## House rules

ui-size = Розмір поля, у см або як A3
ui-size-title = Розмір дошки
ui-size-how = Знімок показує форму дошки, але не її розмір. Виміряйте поле від краю втікачів до краю переслідувача й уведіть цю довжину, наприклад 45. Або введіть обидві сторони, наприклад 30 x 42, чи A3.
ui-size-assumed = { $name }?
ui-size-unknown = Я не знаю її розміру
ui-lines = Лінії I, II і III
ui-lines-auto = Як накреслено
ui-lines-classic = Класичні
ui-lines-traditional = Традиційні
ui-lines-own = Власні
ui-lines-at = Від краю втікачів, у см
ui-reaching = Утікач досягає лінії, коли
ui-reaching-touching = Торкнувся
ui-reaching-past = Перейшов увесь
ui-large = Велика фішка — це
ui-fugitives = Утікачі
ui-pursuers = Переслідувачі
ui-one-more = { $name }: на одного більше
ui-one-fewer = { $name }: на одного менше
ui-valued = Утікачі варті 1, 2, 3…
ui-strictness = Суворість
ui-preset-standard = Звичайна
ui-preset-small-children = Для малечі
ui-preset-strict = Сувора
ui-mm = мм
ui-cm = см
ui-step-tolerance = Допустима похибка кроку, { $name }
ui-contact-tolerance = Проміжок, що вважається дотиком, { $name }
ui-tolerance-unreadable = Запишіть кожен допуск числом, наприклад 2 або 1,5.
ui-saved-rules = Збережені правила
ui-printed-rules = Стандартні
ui-rules-name = Назва цих правил
ui-save-rules = Зберегти
ui-forget-rules = Видалити правила «{ $name }»
ui-use-rules = Прийняти
ui-rules-note = Ці правила діятимуть із наступного матчу. Минулі матчі зберігають правила, за якими їх зіграно.

## Printing

ui-print-what = Поле в натуральну величину, з контрольною лінійкою та фішками для вирізання. Велике поле друкується на кількох аркушах із мітками для склеювання.
ui-paper = Папір у вашому принтері
ui-save-pdf = Зберегти PDF

## Settings

ui-language = Мова
ui-language-system = Як у системі
ui-theme = Кольори
ui-theme-system = Як у системі
ui-theme-light = Світлі
ui-theme-dark = Темні
ui-full-screen = На весь екран (F11)
ui-during-play = Під час гри
ui-sounds = Звуки
ui-speech = Оголошення голосом
ui-learners-aid = Підказки для новачків
ui-learners-aid-detail = Підказки показують, куди може ступити фішка, і позначають знаком «!» кожного втікача, якого може дістати переслідувач.
ui-privacy-title = Ваші знімки
ui-privacy = Вони обрізані до поля й лишаються на цьому комп’ютері, у { $name }. Коли їх стане понад 300 МБ, вас попередять, а тоді найдавніші зникатимуть, знімки спірних рішень — останніми.
