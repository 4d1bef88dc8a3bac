# `sonor lens` and `--lens`.

lens-measured =
    Photos used: { $count }. The focal length is { $focal } px, and the lens fits them to { $miss } px.
    Saved in { $path }. To use it, add: --lens "{ $name }"
lens-no-chessboard = { $path } is left out: no whole chessboard shows in it.
lens-no-opencv = Measuring a lens needs OpenCV, and this copy of Sonor was built without it. An ordinary webcam or phone needs no measuring.
lens-too-few = The whole chessboard must show in at least { $count } photos. If its inner corners aren't 9 × 6 or 7 × 7, give their number with --pattern.
lens-sizes-differ = The photos differ in size. Take them all with one camera, held the same way up.
lens-too-alike = The photos are too much alike. Tilt the chessboard a different way in each.
lens-no-fit = No one lens fits these photos. Keep the chessboard flat and the camera still, and don't zoom.
lens-missing = No lens is saved as "{ $name }". Measure one with `sonor lens`.
lens-file = The lens file { $path } can't be used: { $detail }
lens-damaged = { $path } holds no lens. Measure it again with `sonor lens`.
lens-newer = { $path } was written by a newer Sonor. Update Sonor, or measure the lens again.
lens-other-shape = The lens was measured on pictures of another shape, so it isn't used. Measure it on pictures like this one.
