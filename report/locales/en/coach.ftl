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
