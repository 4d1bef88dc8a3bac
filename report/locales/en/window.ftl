## Everywhere

ui-name = Sonor
ui-tagline = The referee for your board
ui-back = Back
ui-close = Close
ui-done = Done
ui-yes = Yes
ui-no = No
ui-board = The board
ui-board-size = { $name } cm
ui-fugitive = Fugitive
ui-pursuer = Pursuer
ui-line = Line { $name }
ui-saved-as = Saved as { $name }
ui-open-saved = Open

## The first screen

ui-resume = Go on with the last match
ui-play = Play with a camera
ui-play-first-time = Choose a camera and lay out the pieces
ui-play-with = With { $name }
ui-play-with-phone = With your phone
ui-on-screen = Play on the screen
ui-on-screen-detail = No board or camera needed
ui-open = Photo or video
ui-open-detail = Settle a dispute
ui-demo = Watch a demo
ui-demo-detail = A simulated match
ui-how-to-play = How to play
ui-history = History
ui-house-rules = House rules
ui-print = Print a board
ui-settings = Settings

## Choosing a camera

ui-cameras-title = Which camera sees the board?
ui-cameras-how = Tap the picture that shows the board. Stand the camera where it sees all four corners, best from above.
ui-looking-for-cameras = Looking for cameras…
ui-live-picture = Its live picture
ui-use-phone = Use my phone
ui-use-phone-detail = Scan a code. No app needed
ui-phone-code = The code to scan with the phone
ui-phone-warning = The browser will warn you once, because the page comes from this computer and not from a website. Tap as below, then allow the camera.
ui-network-camera = A network camera
ui-network-address = The camera's address
ui-keep-password = Remember it, password and all
ui-connect = Connect

## Setting up

ui-setup-title = Get ready
ui-camera = Camera
ui-mark-by-hand = Mark by hand
ui-stage-board = The board
ui-stage-names = The players
ui-stage-pieces = The pieces
ui-waiting-for-picture = Waiting for the picture…
ui-looking-for-board = Looking for the board…
ui-accuracy = Found. Expect measurements good to about ± { $name }.
ui-accuracy-by-hand = Marked by hand. Expect measurements good to about ± { $name }.
ui-who-flees = Who flees?
ui-who-pursues = Who pursues?
ui-lay-out = Stand each side at its own edge. Play starts by itself.
ui-lay-out-floor = Each child stands on a circle: fugitives short of line I, pursuers in the far half. Play starts by itself.
ui-laid-out = { $seen } of { $wanted }
ui-ready = Ready. Take a step!
ui-place-title = Mark the board
ui-place-how = Drag rings 1 and 2 to the corners of the fugitives' edge, and 3 and 4 to the pursuer's. The lines are then looked for.
ui-place-turn = Turn
ui-place-lines = The lines weren't found. Slide I, II and III onto them, and then finish.
ui-place-swap = Swap ends
ui-find-unaided = Find it for me
ui-corner-fugitives = Corner { $name }, on the fugitives' edge
ui-corner-pursuer = Corner { $name }, on the pursuer's edge
ui-line-one-end = One end of line { $name }
ui-line-other-end = The other end of line { $name }

## Playing

ui-half = Half
ui-half-time = Half-time
ui-full-time = Full time
ui-points-of = { $name }: { $points ->
    [one] { $points } point
   *[other] { $points } points
}
ui-role-flees = Flees
ui-role-pursues = Pursues
ui-role-to-step = To step
ui-role-won = Winner
ui-turn-fugitives = { $name }: { $count ->
    [one] { $count } fugitive may step
   *[other] { $count } fugitives may step
}
ui-turn-pursuer = { $name }: step the pursuer
ui-turn-fugitives-floor = Fugitives, step!
ui-turn-pursuers-floor = Pursuers, step!
ui-turn-on-screen = { $name }: tap a piece, then where it should go
ui-lots-decide = Lots decide who begins.
ui-draw-lots = Draw lots
ui-look = Look
ui-paused = Paused. The referee isn't watching.
ui-camera-away = Paused until the camera is back.
ui-cannot-play = This file can't be played.
ui-video-over = The video is over.
ui-waiting-for-pieces = Waiting for the pieces to be laid out.
ui-referee-stopped = The referee has stopped because of a fault in Sonor. Every ruling so far is saved: leave the match, and go on with it from the first screen.
ui-try-again = Try again
ui-other-camera = Choose another camera
ui-use-camera = Use a camera
ui-go-on-on-screen = Go on without the camera
ui-leave = Leave the match
ui-pass = Pass
ui-undo = Undo
ui-end-half = End half
ui-pause = Pause
ui-go-on = Go on
ui-fast = Fast
ui-progress = How much has been refereed
ui-inspect = Check
ui-hall = Big scoreboard
ui-show-board = Show the board and the rulings
ui-mute = Mute
ui-unmute = Sound on
ui-more = More
ui-this-match = This match
ui-swap-roles = It's the other way round
ui-store-pictures = Save pictures of the rulings
ui-store-pictures-why = They show children, so they are saved only if you switch this on, and only from then on.
ui-give-values = Give values
ui-values-how = Each fugitive earns its value at every line. Tap two fugitives to exchange their values.
ui-worth = { $points ->
    [one] { $points } point a line
   *[other] { $points } points a line
}

## Half-time and the result

ui-swap-title = Swap roles!
ui-swap-flees = { $name } takes the fugitives
ui-swap-pursues = { $name } takes the pursuer
ui-to-beat = To beat: { $points ->
    [one] { $points } point
   *[other] { $points } points
} by { $name }.
ui-swap-how = Swap seats, or turn the board round.
ui-swap-how-floor = Swap circles, and change ends.
ui-start-second-half = Start the second half
ui-reached-lines = Reached line
ui-points = Points
ui-rematch = Rematch
ui-rematch-detail = { $name } flees first
ui-replay-and-save = Replay or export

## Disputes

ui-overlap = { $length } over
ui-before = Before
ui-after = After
ui-earlier-ruling = The ruling before
ui-later-ruling = The ruling after
ui-nothing-measured = No measurement lies behind this ruling.
ui-close-call = A close call
ui-was-upheld = Upheld
ui-was-overruled = Overruled
ui-was-cancelled = Taken back
ui-uphold = Uphold
ui-overrule = Overrule
ui-measure-moment = Measure
ui-moment-title = The board at that moment
ui-inspect-title = Measure, call or correct
ui-measuring = Measuring…
ui-from-above = Show a clean board
ui-tool-measure = Measure
ui-tool-move = Move
ui-tool-add = Add
ui-tool-remove = Remove
ui-tool-side = Change side
ui-tool-ring = Fit a ring
ui-tool-line = Redraw a line
ui-tap-missed = Tap the piece that was missed, and it is measured.
ui-side-how = Tap a piece to give it to the other side.
ui-ring-how = Tap a piece. Then drag its ring onto its base, and the grip beside it to make the ring wider or narrower.
ui-line-how = Trace the line as it is drawn, or tap where it should run. Two fingers or the right mouse button move the picture.
ui-ring-middle = The ring's middle
ui-ring-rim = The ring's width
ui-nothing-there = Nothing can be measured there. Zoom in, and try again.
ui-undo-correction = Undo
ui-mark-instead = If this photo shows the board, you can mark it by hand instead.
ui-zoom-in = Zoom in
ui-zoom-out = Zoom out
ui-look-at = Look at { $name }
ui-remedy = “{ $name }” can put it right.
ui-save-picture = Save
ui-set-known = Your corrections are remembered for the next photo and match.
ui-forget-set = Forget my corrections
ui-forget-title = Forget your corrections?
ui-forget-what = The corrections of your photos, and what they taught about your board and pieces, will be deleted for good.
ui-set-forgotten = What you taught about your board and pieces is forgotten.
ui-measure-first = Tap a piece.
ui-measure-second = Now tap another piece, or a line's numeral.
ui-measure-again = To measure something else, tap two pieces, or a piece and a line's numeral.
ui-move-how = Drag a piece that was misread to where it really stands. This is no step.
ui-add-how = Choose a side, then tap where the missed piece stands.
ui-remove-how = Tap a piece that isn't really there.
ui-call-capture = That was a capture
ui-call-line = It reached the line
ui-call-freed = That freed it

## History

ui-records = The players
ui-records-empty = Each named player's wins appear here once a match is finished.
ui-replay = Replay
ui-delete = Delete
ui-delete-title = Delete this match?
ui-delete-what = { $name } will be deleted for good, with its pictures.
ui-delete-yes = Delete it
ui-keep = Keep it
ui-save-page = Save as a page
ui-save-json = JSON
ui-export-pictures = Put the pictures of children in the page
ui-play-replay = Play
ui-step-back = One step back
ui-step-on = One step on
ui-timeline = Timeline

## House rules

ui-size = Size of the field, in cm or as A3
ui-size-title = The board's size
ui-size-how = A picture shows a board's shape, but not its size. Measure the field from the fugitives' edge to the pursuer's, and type that length, such as 45. Or type both sides, such as 30 x 42, or A3.
ui-size-assumed = { $name }?
ui-size-unknown = I don't know its size
ui-lines = Lines I, II and III
ui-lines-auto = As drawn
ui-lines-classic = Classic
ui-lines-traditional = Traditional
ui-lines-own = Our own
ui-lines-at = From the fugitives' edge, in cm
ui-reaching = A fugitive reaches a line by
ui-reaching-touching = Touching it
ui-reaching-past = Crossing it fully
ui-large = The large piece is the
ui-fugitives = Fugitives
ui-pursuers = Pursuers
ui-one-more = { $name }: one more
ui-one-fewer = { $name }: one fewer
ui-valued = Fugitives are worth 1, 2, 3…
ui-strictness = How strict
ui-preset-standard = Standard
ui-preset-small-children = Small children
ui-preset-strict = Strict
ui-mm = mm
ui-cm = cm
ui-step-tolerance = A step may be off by, in { $name }
ui-contact-tolerance = A gap that counts as touching, in { $name }
ui-tolerance-unreadable = Write each tolerance as a number, such as 2 or 1.5.
ui-saved-rules = Saved rules
ui-printed-rules = As printed
ui-rules-name = A name for these
ui-save-rules = Save
ui-forget-rules = Delete the rules “{ $name }”
ui-use-rules = Use these
ui-rules-note = These rules hold from the next match on. Past matches keep the rules that they were played by.

## Printing

ui-print-what = A board at its true size, with a check ruler and pieces to cut out. A large board comes on several sheets, with marks for joining them.
ui-paper = The paper in your printer
ui-save-pdf = Save the PDF

## Settings

ui-language = Language
ui-language-system = As the system
ui-theme = Colours
ui-theme-system = As the system
ui-theme-light = Light
ui-theme-dark = Dark
ui-full-screen = Full screen (F11)
ui-during-play = During play
ui-sounds = Sounds
ui-speech = Spoken calls
ui-learners-aid = Learner's aid
ui-learners-aid-detail = The aid shows where a piece may step, and marks with “!” each fugitive that the pursuer can reach.
ui-privacy-title = Your pictures
ui-privacy = They stay on this computer, cropped to the board, in { $name }. Past 300 MB you are told, and then the oldest go, those of disputed rulings last.
