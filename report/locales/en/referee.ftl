language-name = English
decimal-sign = .

## Lengths and pieces. A piece's name is capitalised where it begins a sentence.

length-mm = { $number } mm
length-cm = { $number } cm
length-give-or-take = { $length }, give or take { $sigma }
length-just-over = just over { $length }
length-plus-minus = { $length } ± { $sigma }
piece-fugitive = fugitive { $number }
piece-pursuer = { $number ->
    [1] the pursuer
   *[other] pursuer { $number }
}

## What happened

event-start = { $half ->
    [1] The first half begins.
   *[2] The second half begins.
} Fleeing: { $fugitive }. Pursuing: { $pursuer }.
event-hint = { $piece } should start nearer its own edge.
event-step = { $piece } steps.
event-too-long = { $piece } stepped too far.
event-too-short = { $piece } didn't step far enough.
event-out-of-turn = { $piece } stepped out of turn. If the other side passed, press Pass.
event-off-board = { $piece } stepped off the board.
event-out-of-play = { $piece } is out of play and may not step.
event-wrongly-removed = { $piece } is off the board but is still in play. Put it back.
event-take-back = { $piece } takes its step back.
event-nudge = { $piece } was nudged.
event-line = { $piece } reaches line { $line }: { $points ->
    [one] { $points } point
   *[other] { $points } points
}.
event-capture = { $piece } is caught.
event-frozen = { $piece } is caught, and frozen.
event-freed = { $piece } is freed.
event-near-capture = { $piece } only just escapes.
event-near-line = { $piece } is only just short of line { $line }.
event-near-freed = { $piece } is not quite freed.
event-near-edge = { $piece } is only just on the board.
event-lifted = { $piece } leaves the board.
event-pass = Pass by { $name }.
event-pass-late = Pass by { $name }, so that step was in turn.
event-half-end = Half { $half } is over. { $name }: { $points ->
    [one] { $points } point
   *[other] { $points } points
}.
event-half-agreed = Half { $half } ends by agreement. { $name }: { $points ->
    [one] { $points } point
   *[other] { $points } points
}.
event-half-corrected = The score of half { $half } is put right. { $name }: { $points ->
    [one] { $points } point
   *[other] { $points } points
}.
event-reopened = The half goes on.
event-upheld = The players upheld the ruling.
event-overruled = The players overruled the ruling.
event-undone = The players undid the last thing played.
event-withdrawn = The referee withdraws a ruling that play has disproved.
event-corrected = { $piece } is where the players say.
event-placed = { $piece } is now taken to stand here.
event-removed = { $piece } was misread, and is taken out.
event-roles = Fleeing in the first half: { $name }.
event-values = The fugitives are worth { $values }.
event-lots-fugitives = The lots say that the fugitives begin.
event-lots-pursuers = The lots say that the pursuers begin.
event-sight-lost = I have lost sight of the game.
event-sight-regained = I can see the board again.
event-yes = The answer is yes.
event-no = The answer is no.
question-position = I missed some of the play. Are the pieces and the score right?
question-caught = I couldn't see. Was { $piece } caught?
question-home = I couldn't see. Did { $piece } get home?
question-reached = I couldn't see. Has { $piece } reached line { $line }?
question-frozen = I couldn't see. Is { $piece } frozen now?
question-first-half = About the first half: { $question }

## The result

result-win = { $name } wins, { $more } to { $fewer }.
result-win-tie = { $name } wins on a tie-break, at { $more } to { $fewer }.
result-draw = It is a draw, { $more } to { $fewer }.
result-by-line = More fugitives at line { $line } decides it: { $more } to { $fewer }.
result-by-capture = Points and lines are level, so the sooner last capture decides it: in turn { $sooner }, against turn { $later }.
result-by-only-capture = Points and lines are level, but only the winner made a capture.
result-level = Every tie-break is level too.

## Spoken calls

call-start = { $half ->
    [1] First half. Play!
   *[2] Second half. Play!
}
call-too-long = Too long!
call-too-short = Too short!
call-out-of-turn = Out of turn!
call-off-board = Off the board!
call-out-of-play = That piece is out of play.
call-wrongly-removed = A piece is missing. Put it back.
call-take-back = Taken back.
call-line = { $line ->
    [1] First line!
    [2] Second line!
   *[3] Home!
}
call-capture = Caught!
call-frozen = Frozen!
call-freed = Free!
call-near-capture = Not caught.
call-not-quite = Not quite.
call-close = A close call.
call-half-end = End of the half. { $points ->
    [one] { $points } point
   *[other] { $points } points
}.

## Measurements

evidence-step = The step was { $length }. This piece may step { $diameter }, with { $tolerance } of leeway.
evidence-take-back = The distance from where the step began is { $length }. Up to { $limit } counts as a take-back.
evidence-edge = The piece is over the edge by { $length }. Up to { $limit } is allowed.
evidence-over-line = The piece is over line { $line } by { $length }. Up to { $limit } short counts as reaching it.
evidence-on-line = The piece just touches line { $line }.
evidence-at-line = The piece counts as reaching line { $line }: the gap is { $length }, and up to { $limit } is allowed.
evidence-touch = They just touch.
evidence-short-of-line = The piece is short of line { $line } by { $length }. Up to { $limit } short counts as reaching it.
evidence-overlap = Their places overlap by { $length }. A gap of up to { $limit } counts as touching.
evidence-gap = The gap was { $length }. Up to { $limit } counts as touching.
evidence-lifted = It was close and the players lifted the piece, so it counts as caught.
evidence-close = This is a close call.
gap-overlap = { $first } and { $second } touch: they measure closer than touching by { $length }.
gap-touch = { $first } and { $second } count as touching: the gap is { $length }.
gap-just-touch = { $first } and { $second } just touch.
gap-on-line = { $piece } just touches line { $line }, and so has reached it.
gap-apart = { $first } and { $second } don't touch: the gap is { $length }.
gap-over-line = { $piece } has reached line { $line }, and is over it by { $length }.
gap-at-line = { $piece } counts as reaching line { $line }: the gap is { $length }.
gap-short-of-line = { $piece } is short of line { $line } by { $length }.
verdict-empty = There are no pieces on the board.
verdict-count = On the board: { $fugitives ->
    [one] { $fugitives } fugitive
   *[other] { $fugitives } fugitives
} and { $pursuers ->
    [one] { $pursuers } pursuer
   *[other] { $pursuers } pursuers
}.
verdict-no-contact = No two pieces touch.
verdict-reached = { $piece } has reached line { $line }.

## Refusals

refusal-not-playing = No half is being played. Set up the pieces first.
refusal-under-way = That has to be done before the first step of a half.
refusal-nothing-to-undo = There is nothing to undo in this half.
refusal-no-such-ruling = That ruling or question no longer stands.
refusal-no-such-piece = That piece is not in the game.
refusal-does-not-apply = That has been called already, or doesn't apply to this piece.
refusal-off-board = That place is not on the board.
refusal-occupied = Another piece is in the way.
refusal-piece-count = There must be 1 to 9 fugitives and 1 to 3 pursuers.
refusal-values = With valued fugitives, give each value to exactly one of them.
impossible-game-and-size = The floor game needs a field at least 2 m long, and the table game a shorter one.
impossible-line-order = Lines I, II and III must lie on the field, in that order from the fugitives' edge.
impossible-first-line = Line I must be more than { $length } from the edge, so that the fugitives can start short of it.
impossible-last-line = To be wholly past line III, a fugitive needs { $length } of field beyond it. Move the line, or let touching count.
impossible-fugitives = There must be 1 to { $most } fugitives.
impossible-pursuers = There must be 1 to { $most } pursuers.
impossible-crowded = So many pieces of that size don't fit along the edge. Use fewer, or a wider board.
impossible-step-tolerance = The step tolerance must be above 0 and at most { $length }, or any shift would be a step.
impossible-contact-tolerance = The contact tolerance must be from 0 to { $length }.
unreadable-size = Write the size as width x length in centimetres, such as 30x42, 29,7x42, 300x420mm or A3.
unreadable-size-range = Each side of the field must be from { $shortest } to { $longest } cm.
unreadable-lines = Write the lines as three rising distances in centimetres, such as 10/20/35, or as classic, traditional or auto.
rules-file-too-large = The file is over { $most } KB, so it can't be house rules.
rules-file-empty = The file has no rules in it.
rules-file-newer = These rules were saved by a newer Sonor. Update the program to use them.
rules-file-line = Line { $line } can't be read. Write each rule as name = value, or begin the line with # to make it a note.
rules-file-twice = { $key } is set twice. Keep one of the two lines.
rules-file-unknown = There is no rule called { $key }. The rules are: { $keys }.
rules-file-value = { $key } can't be "{ $value }". Write it like one of these: { $example }.

## The exported page

page-title = Sonor: { $first } and { $second }
page-unfinished = The match wasn't finished.
page-trails = Trails
page-half = Half { $half }. { $name } fled for { $points ->
    [one] { $points } point
   *[other] { $points } points
}.
page-legend = The numbered pieces are the fugitives. A hollow one was caught there.
page-disputes = Captures, faults and close calls
page-no-disputes = There were none.
page-called = The players called this.
page-cancelled = This was taken back, undone or excused.
page-before = Before
page-after = After
page-log = Everything that happened
