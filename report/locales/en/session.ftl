## Players and matches

unnamed-player = Player { $number }
unnamed-team = Team { $number }
game-table = Table game
game-floor = Floor game
medium-camera = by camera
medium-video = from a video
medium-demo = demo
medium-screen = without a camera
video-ended-early = The video ends early: the file is cut off or damaged. These are the rulings up to there.

## How a match's rules differ from the printed ones

house-rules = House rules: { $value }.
house-size = a field of { $value } cm
house-lines = lines at { $value } cm
house-reaching = a line must be crossed fully
house-large = the fugitives are the large pieces
house-fugitives = fugitives: { $value }
house-pursuers = pursuers: { $value }
house-valued = fugitives are worth 1, 2, 3 and so on
house-step = a step may be off by { $value }
house-contact = a gap of { $value } counts as touching

## The history

history-empty = No match has been played yet.
history-won = Won by { $name }
history-drawn = Drawn
history-unfinished = Unfinished
history-deleted = The match and its pictures are deleted.
history-record = { $won ->
    [one] { $won } win
   *[other] { $won } wins
}, { $drawn ->
    [one] { $drawn } draw
   *[other] { $drawn } draws
}, { $lost ->
    [one] { $lost } loss
   *[other] { $lost } losses
}

## Files

cannot-write = Could not write to { $path }: { $detail }. Check the folder, and that the disk has room.
store-full = The disk is full, so the match isn't being saved. You can play on: make some room, and all of it will be saved with the next ruling.
store-read-only = { $path } can't be written to, so matches aren't being saved. You can play on. To save them, allow writing to that folder.
store-damaged = The history in { $path } is damaged, and has been left as it is. You can play, but nothing is saved. Rename that file to begin a new history.
store-newer = The history in { $path } is from a newer Sonor, and has been left as it is. You can play, but nothing is saved. Update Sonor to use it.
store-second-copy = Sonor is already running. This second copy can play and save new matches, but to resume, change or import one, close the other copy and start again.
store-no-such-match = There is no such match in the history.
store-failed = The history in { $path } can't be used: { $detail }. You can play, but the match isn't being saved.
settings-file = The settings in { $path } can't be read or saved: { $detail }. Sonor goes on without them.
settings-line = Line { $detail } of { $path } can't be read. The other settings are used, and no change is saved until that line is mended or deleted.
settings-key = The setting “{ $detail }” in { $path } isn't understood, so it is ignored. Check its name and its value.
settings-newer = The settings in { $path } are from a newer Sonor. They are used as far as they are understood, and no change is saved.
rulebook-missing = There is no file “{ $name }”, and no house rules are saved by that name. `sonor rules --list` lists those that are.
rulebook-unusable = The house rules in { $path } can't be used. { $detail }

## The terminal

cli-needs-lines = A match needs lines I, II and III. `--lines none` is for `sonor measure` only.
cli-photo-not-video = That is a photo, and a match needs a video or a camera. To judge a photo, use `sonor measure`.
cli-would-overwrite-photo = `--picture` names the photo itself. Give another name, so that the original is kept.
cli-no-display = There is no display for the window, so here is the demo in the terminal. `sonor --help` lists the commands.
cli-no-window = The window could not be opened: { $detail }. `sonor doctor` checks the display, and `sonor referee` works in a terminal.
cli-give-corners = If all of it is in view, point out its corners with --corners.
cli-pieces-found = { $count ->
    [one] The board and { $count } piece were found. Lengths are in centimetres.
   *[other] The board and { $count } pieces were found. Lengths are in centimetres.
}
cli-column-x = across
cli-column-y = along
cli-column-diameter = diameter
cli-column-doubt = ±
cli-board-in-view = The board is in view.
cli-no-match = No half began. One begins when the fugitives rest short of line I and the pursuer in the far half of the board.
cli-unfinished = The match isn't finished. So far: { $score }.
cli-stored-as = Saved as match { $number }. For its page: sonor export { $number } -o match.html
cli-resume-offer = The last match wasn't finished: { $score }. To go on with it, add --resume { $number }.
cli-nothing-to-resume = There is no unfinished match to go on with.
cli-live-welcome = Lay out the pieces, and the match starts by itself. Type pass, undo, end or help and press Enter. Ctrl-C stops.
cli-play-welcome = Type a piece and an angle, such as "f3 20" or "p -45", and press Enter. "show" gives the position and "help" the rest.
cli-type-start = Type start to begin the second half.
cli-paused = Paused. Type pause again to go on.
cli-unpaused = The match goes on.
cli-not-understood = "{ $line }" isn't understood. Type help to see what is.
cli-phone-warning = The phone's browser will warn that the connection is not private, because the page comes from this computer and not from a website. Tap Advanced (or Show Details), then Proceed (or Visit this website), and allow the camera.
piece-to-step = to step
piece-caught = caught
piece-frozen = frozen
piece-home = home
cli-typed-help =
    f3 20, p -45     step at this angle in degrees from straight ahead; p2 is the second pursuer
    f3 to 12 20      step toward this place, in centimetres
    pass, undo, end  pass, undo the last thing played, or end the half
    start            begin the next half with the pieces in their usual places
    hint             ask what the computer would play
    show, pause      show the position; pause or go on
    uphold 17        agree with ruling 17; overrule 17 rejects it
    yes, no          answer the referee's question
    caught f3        call what the referee didn't; also freed f3 and line f3 2
    move f3 12 20    correct a piece; also add f 12 20 and remove f3
    swap             the other player is the one who is fleeing
    lots             draw lots for the floor game; lots f or lots p if you drew your own
    values 3 1 2 5 4 the values of fugitives 1 to 5
    quit             stop. --resume goes on later
