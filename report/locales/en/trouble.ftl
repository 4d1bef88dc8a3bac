# What is wrong with the view of the board. Each key is `trouble-` and a `Trouble`'s code.

trouble-no-board = No board is in the picture. Point the camera at it, with all four edges in view.
trouble-no-lines = The board is in view, but lines I, II and III aren't where expected. Draw them darker, or say where they are.
trouble-partly-out = Part of the board is out of the picture. Move the camera back until all four corners show.
trouble-covered = An edge of the board can't be seen. Take hands and things off it, or lay it on a table of another colour.
trouble-too-small = The board is too small in the picture. Move the camera closer.
trouble-too-dark = The picture is too dark. Switch on a lamp, and check that nothing covers the lens.
trouble-glare = Glare hides part of the board. Move the lamp or the camera a little to one side.
trouble-out-of-focus = The picture is out of focus. Wipe the lens, hold the camera still, or move it a little farther away.
trouble-too-steep = The camera sees the board from too low. Raise it, so that it looks down more.
trouble-wrong-shape = The board's shape doesn't fit the size given. Measure its width and length, and give those.
trouble-bad-corners = The four corners given don't outline a board. Put one on each corner of the field.
