## The computer

level-beginner = Beginner
level-easy = Easy
level-medium = Medium
level-strong = Strong
coach-floor = The computer plays only the table game.

## A step in words. $piece is one of the names, and $other one of their forms that follows "toward" or "catches".

tell-only = the fugitive
tell-leading = the fugitive in front
tell-hindmost = the fugitive at the back
tell-nearest = the fugitive nearest to the pursuer
tell-painted = the { $colour } one
tell-other-only = the fugitive
tell-other-leading = the fugitive in front
tell-other-hindmost = the fugitive at the back
tell-other-nearest = the nearest fugitive
tell-other-painted = the { $colour } one
tell-other-numbered = fugitive { $number }
tell-toward = { $piece } goes toward { $other }.
tell-catching = { $piece } catches { $other }.
tell-in-front-of = { $piece } heads off { $other }.
tell-away = { $piece } runs straight away from the pursuer.
tell-ahead = { $piece } goes straight ahead.
tell-back = { $piece } goes straight back.
tell-slanting = { $piece } goes { $along ->
    [1] ahead at a slant
    [0] sideways
   *[other] back at a slant
}, { $across ->
    [out] toward the edge
    [in] toward the middle
   *[other] as the arrow shows
}.

## Why a step is good

reason-catches-several = { $piece } can catch more than one with this step.
reason-catches = { $piece } can catch { $other } now.
reason-cuts-off = This way { $piece } can get to { $other } before it reaches line { $line }.
reason-closes-in = This way { $piece } gets closer to the fugitives.
reason-reaches = { $piece } can { $line ->
    [III] get home
   *[other] reach line { $line }
} with this step.
reason-dodges = Here { $piece } is just out of the pursuer's reach.
reason-lures = { $piece } can draw the pursuer away, which gives time to { $friend }.
reason-delays = This way { $piece } makes the chase last longer.
reason-spreads = { $piece } moves away from the others, so that the pursuer has further to go.
reason-keeps-away = This way { $piece } keeps away from the pursuer.
reason-races = This way { $piece } can get to line { $line } before the pursuer gets to it.
reason-advances = { $piece } gets closer to the next line.

## Advice

advice-step = { $telling } To x { $x }, y { $y }.
advice-pass = No piece has room to step, so pass.
advice-expected = The fugitives can expect about { $points } points.
advice-match-over = No half is being played in that match. To see where it turned, use `sonor review`.
unplayable-spares = The photo has more pieces than the rules. Take the spares off the board, or give the house rules.
advice-not-json = That is neither a photo nor a position in JSON: { $why }
advice-too-long = A position in JSON may have { $kilobytes } KB at most.
advice-cannot-read = { $path } can't be read: { $why }
advice-lines-reached = "lines_reached" must be 0, 1, 2 or 3.
unplayable-missing = There is no { $side ->
    [fugitive] fugitive
   *[other] pursuer
} on the board.
unplayable-too-many = There may be { $most } { $side ->
    [fugitive] fugitives
   *[other] pursuers
} at most.
unplayable-twice = { $piece } is there twice.
unplayable-size = { $piece } is too small or too large for this board.
unplayable-off-board = { $piece } is not on the board.
unplayable-overlap = { $piece } and { $second } overlap.
unplayable-over = Every fugitive is home or caught, so the half is over.

## The review

review-title = Where the match turned
review-half = Half { $half }, with { $name } fleeing
review-graph = The points that the fugitives could expect, turn by turn
review-moment = { $name }, half { $half }, turn { $turn }
review-cost = There was a chance here for about { $cost } more { $count ->
    [one] point
   *[other] points
}.
review-cost-pursuer = There was a chance here to save about { $cost } { $count ->
    [one] point
   *[other] points
}.
review-played = Played: { $step }
review-stood = Played: { $piece } stood still.
review-better = Better: { $step }
review-well-played = { $name }: no turn stands out as a slip. Well played!
review-nothing = Too little was played for a review.
review-legend = The dashed arrow is the step that was played, and the green one the better step.

## Playing against the computer, and hints

computer-name = Computer ({ $level })
computer-play = Play the computer
computer-play-detail = On the board or here
computer-level = How well should it play?
level-beginner-detail = It has only just learnt the game.
level-easy-detail = It plays sensibly, but never thinks ahead.
level-medium-detail = It makes plans, and sometimes a poor one.
level-strong-detail = It plays as well as it can.
computer-i-flee = I flee first
computer-i-pursue = I pursue first
computer-your-name = Your name
computer-on-board = On the board
computer-on-board-detail = You make its steps for it
computer-on-screen = On the screen
computer-on-screen-detail = No camera is needed
computer-thinking = The computer is thinking.
computer-strayed = That isn't the step that I chose, but I'll play on from there. Your turn.
computer-welcome = The computer steps once all your pieces have. Type pass to end your turn sooner, or hint for a hint.
computer-needs-live = The computer plays through a live camera or by typing, not in a video.
hint-ask = Hint
event-advised = { $name } took a hint.
refusal-no-hints = There are no hints in strict play, nor in the floor game.
computer-its-own = That is the computer's to play.

## The review in the window

review-open = Review
review-thinking = Looking through the match…
review-earlier = Earlier moment
review-later = Later moment
review-graph-above = The graph shows the points that the fugitives could expect, turn by turn.
again-title = Try it again
again-restart = Start over
again-your-turn = Your turn. This is practice, so the match stays as it was. Points so far: { $points }.
again-computers-turn = The computer's turn. Points so far: { $points }.
again-better = The fugitives got { $now } this time, and { $then } in the match. You did better!
again-over = The fugitives got { $now } this time, and { $then } in the match. Another try?
question-ask = What would you play?
question-fugitives = Fugitives
question-pursuer = Pursuer
question-thinking = Thinking…

## The rules, for the lesson and for print

rules-title = How to play Sonor
rule-start-title = The start
rule-start = One player flees with the fugitives, and the other pursues. Each side starts at its own edge: the fugitives at the edge nearest to line I.
rule-spare-title = The spare
rule-spare = Each side has one spare piece, off the board. Press your piece down, stand the spare against it in any direction, and lift the first piece. That one is now the spare.
rule-step-title = A turn
rule-step = The fugitives go first, and then you take turns. In your turn each of your pieces may step once, or stay where it is.
rule-line-title = The lines
rule-line = A fugitive earns a point at each line that it touches. At line III it is home and safe.
rule-capture-title = A capture
rule-capture = A fugitive is caught if it touches the pursuer after a step, or is in the way of the pursuer's step. It leaves the board, and keeps its points.
rule-half-title = A half
rule-half = A half ends when every fugitive is home or caught. Then you swap roles. Whoever scores more as the fugitives wins the match.
rule-tie-title = A tie
rule-tie = On equal points, more fugitives at line III win, then more at line II, then whoever made their last capture in fewer turns.
rule-floor = On the floor you are the pieces: stand on one circle and carry the other. The fugitives all step together. A caught fugitive freezes until a friend touches their circle.

## The lesson

lesson-next = Next
lesson-skip = Skip
lesson-before = Page before
lesson-play = Play a match
lesson-start-fugitives = Two fugitives are missing. Tap their rings to put them on.
lesson-start-pursuer = Now tap the large ring, to put the pursuer on.
lesson-start-missed = Not there. Look for the dashed ring at the edge.
lesson-start-done = All are ready to start.
lesson-spare-tag = spare
lesson-spare-stand = Tap beside the piece, to stand the spare against it.
lesson-spare-lift = Now tap the first piece, to lift it.
lesson-spare-done = That was a step: just as long as the piece is wide.
lesson-step-do = Step all three fugitives: tap one, then tap where it should head.
lesson-step-done = That was your turn. The pursuer would be next.
lesson-line-do = Step the fugitive on until it touches line I.
lesson-line-done = A point!
lesson-capture-do = Now you pursue. Tap the fugitive until you have caught it.
lesson-capture-done = Caught! The pursuer is wider, so its steps are longer.
lesson-half-do = Get as far as you can, and keep apart. Points: { $points } of 9.
lesson-half-done = You scored { $points } of 9, and you know the game.
