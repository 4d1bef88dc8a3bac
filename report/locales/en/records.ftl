## The history

store-damaged-match = Match { $number } is damaged and can't be read. The other matches are not affected. To delete it: sonor history { $number } --delete
match-unsaved = The match is not saved: the history lacks { $count ->
    [one] its last event
   *[other] { $count } of its events
}.
same-name = Both sides are called { $name }. Give them different names, so that the standings can tell them apart.
resume-earlier = The last match is finished. To go on with an earlier one, give its number after --resume. Unfinished: { $name }.
resume-finished = Match { $name } is finished or is a demo, so there is nothing to go on with.
history-set-aside = (no longer counts)
rules-replaced = These replace the other rules that were saved as “{ $name }”.
pictures-nearly-full = The pictures of rulings are nearing their limit of { $name } MB. Past it the oldest go, and those of disputed rulings last. Scores always stay. To keep every picture, make a backup now.
pictures-dropped = The pictures of rulings had passed { $name } MB, so the oldest have gone, those of undisputed rulings first. Every score is kept.

## Videos and the floor game

video-kept-earlier = This video is match { $name } in the history, with the players' own decisions. That is kept, and this showing isn't saved. To replace it, delete that match first.
video-later-decisions = That would undo what you decided later in the video. Overrule the ruling in the list instead.
floor-game-recognised = This is the floor game, so its rules hold. Its pictures show children, and aren't saved unless you ask.
floor-game-suspected = This looks like the floor game, though the rules are the table game's. Its pictures would show children, so they aren't saved unless you ask.

## Files, backups and imports

own-file = { $name } is a history or one of Sonor's own files, so it is not written over. Give another name.
cannot-read = Could not read { $path }: { $detail }.
backup-done = { $count ->
    [one] { $count } match is
   *[other] { $count } matches are
} backed up in { $path }, with the pictures, house rules and settings.
import-done = Matches added: { $added }. Brought up to date: { $updated }. Already here: { $known }.
import-differing = These went on differently here and there, and stay as they are here: { $numbers }.
import-files = Settings, house rules, lenses and corrections restored: { $count }.
import-other = That file has no matches in it. Choose a backup, a matches.sqlite or an exported match. Of a page that was saved by Sonor 0.1, take the JSON instead.
import-damaged = That file is cut off or damaged, so nothing was imported. Copy it again, or make a new backup.
import-newer = That file is from a newer Sonor, so nothing was imported. Update Sonor first.
import-too-large = That file is over { $name } MB, which no backup is. Nothing was imported.
import-failed = Nothing was imported.

## The terminal

cli-line-too-long = A line of over { $most } bytes is no command. Type one command a line.
cli-nothing-understood = No line was understood, so nothing was played. Give one command a line, ended by a line feed.
cli-password-prompt = The password for { $name }:
cli-password-in-address = A password in the address stays in the shell's history, and other users can see it. Give the name alone, as in rtsp://name@192.168.1.20/stream, and Sonor asks for the password or takes it from SONOR_CAMERA_PASSWORD.

## The window

ui-who-plays = Who is playing?
ui-start = Start
ui-next-match = The next match
ui-already-stepped = { $name } has already stepped.
ui-not-its-turn = { $name } can't step now.
ui-looking-back = Looking back. Pass, Undo or End half here has the rest refereed afresh.
ui-seek = Where the video stands
ui-rename = Rename the players
ui-backup = Back up
ui-import = Import
ui-no-chooser = This desktop has no file chooser, so here is Sonor's own.
ui-choose-file = Choose a file
ui-file-path = The file or folder
ui-folder-up = The folder above
ui-other-address = Try another address
ui-no-voice = This computer has no voice for this language, so calls aren't spoken. Add one in the system's speech settings, or on Linux install espeak-ng.
ui-cannot-open = No program here opens { $name }.
ui-leap-back = Five seconds back
ui-leap-on = Five seconds on
