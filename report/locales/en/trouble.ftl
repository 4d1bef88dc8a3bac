# What is wrong with the view of the board. Each key is `trouble-` and a `Trouble`'s code.

trouble-no-board = No board is in the picture. Point the camera at it, with all four edges in view.
trouble-no-lines = The board is in view, but not its three lines. Draw them darker, or mark the board by hand.
trouble-partly-out = Part of the board is out of the picture. Move the camera back until all four corners show.
trouble-covered = An edge of the board can't be seen. Take hands and things off it, or lay it on a table of another colour.
trouble-too-small = The board is too small in the picture. Move the camera closer.
trouble-too-dark = The picture is too dark. Switch on a lamp, and check that nothing covers the lens.
trouble-glare = Glare hides part of the board. Move the lamp or the camera a little to one side.
trouble-out-of-focus = The picture is out of focus. Wipe the lens, hold the camera still, or move it a little farther away.
trouble-too-steep = The camera sees the board from too low. Raise it, so that it looks down more.
trouble-bad-corners = The four corners given don't outline a board. Put one on each corner of the field.
trouble-line-elsewhere = Line { $line } isn't drawn where it was said to be. Check the distances given, or leave them out.

# Why a match can't be followed. $place says where on the board.

obstacle-unsteady = The picture is too unsteady to follow. Rest the camera or your elbows on something.
obstacle-too-fast = The pieces move too fast to follow. A video must play at its true speed.
obstacle-covered = Something covers the piece { $place }. Move it away, so that I can follow.
obstacle-glare = Glare hides the piece { $place }. Move the lamp or the camera a little to one side.
obstacle-unclear = I can't make out what stands { $place }. If it is a piece, give it more light; if not, take it off the board.
place-before-line = before line { $line }, { $side }
place-past-line = past line { $line }, { $side }
place-left = on the fugitives' left
place-middle = in the middle
place-right = on the fugitives' right

# What may be wrong with a photograph's verdict. Each key is `warning-` and a cause's code.

warning-too-many-fugitives = There are more fugitives than the game has. Something may have been taken for a piece.
warning-too-many-pursuers = There are more pursuers than the game has. A piece may be on the wrong side.
warning-no-pursuer = No piece stands out as the pursuer. It may have been missed, or taken for a fugitive.
warning-unclear-pursuer = No piece stands out as the pursuer, so the one that differs most was taken. The real one may have been missed.
warning-overlap = Two pieces seem to stand in each other, so one of them is misread.
warning-unsure-piece = Something was counted that may not be a piece.
warning-unsure-tap = No whole piece shows where you tapped. Fit the ring onto its base, or undo the tap.
warning-maybe-piece = Something that wasn't counted may be a piece.
warning-crowded = With so many pieces, some may have been missed. Count them yourself.
warning-no-pieces = No piece was found. A disc with no thickness and no shadow is taken for a drawing.
warning-may-be-hidden = Part of the board is hidden, and a piece could stand there.
warning-rough-gap = A piece shows poorly here, so the gap may be millimetres off. Take the photo from higher up, or in better light.
warning-doubtful-line = Line { $line } is faint, or another line could be meant.
warning-remembered-line = Line { $line } is where you once drew it, but this photo shows it elsewhere. On another board, forget your corrections.
warning-remembered-piece = A piece is read as you once corrected it, and not as this photo shows it. If that is wrong, forget your corrections.
warning-unseen-edge = An edge of the board wasn't seen, so all lengths are less sure.
warning-second-board = There are two boards in the picture. Only one was read.
warning-other-shape = The board's proportions don't fit the size given, so those in the picture were used. Check its width and length.
warning-stretched = The picture seems stretched, so lengths may be wrong. Use the photo as it was taken.
warning-millimetres = A field of this size is read as the floor game. If the size is in millimetres, put mm after it.
doubt-piece = Is this a piece?
doubt-pursuer = Is this the pursuer?
photo-size-assumed = The board is taken to be { $length } cm long, which makes it { $width } cm wide. Give its size if that is wrong.
photo-recalls = Your earlier corrections were used in this photo.
photo-corrected = The players have corrected this reading by hand.
match-recalls = Your corrections of a photo are being used in this match. If calls go wrong, forget them in the settings.
photo-warning = Warning: { $message }
photo-warning-lettered = Warning { $letter }: { $message }
photo-warning-place = It is { $across } cm across the board and { $along } cm along it.
