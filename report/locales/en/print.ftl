print-title = A board for Sonor
print-check = Print at actual size (100%), on one side of the paper. Then check this ruler against a real one: it must be exactly 10 cm long. If it isn't, turn off “fit to page” and print again.
print-centimetres = cm
print-one-sheet = The next sheet is the board. Glue it onto card so that it lies flat.
print-join = The board is on the next sheets, { $columns } across and { $rows } down. Cut each along its dashed lines. Glue it onto the hatched flaps of the sheets to its left and above it, edge on the line, so that the short grey marks meet. Glue the whole onto card so that it lies flat.
print-size-sheet = The field is the whole sheet, so give the referee { $size } as the board's size. Play on a table that is darker than the paper.
print-size-border = The field is what the border encloses: { $size } cm. Leave a finger's width of paper round it.
print-pieces = Glue the pieces onto thick card and cut them out, or use them as patterns for wood or clay. The fugitives start at the top edge, and cross lines I, II and III in that order.
print-fugitives = { $count ->
        [one] One fugitive
       *[other] { $count } fugitives
    } and a spare, { $diameter } across
print-pursuers = { $count ->
        [one] One pursuer
       *[other] { $count } pursuers
    } and a spare, { $diameter } across
print-sheet = Row { $row }, sheet { $column }
print-advice = Print its { $pages } pages on { $paper } at actual size (100%), and check the 10 cm ruler on the first.
print-saved = Saved { $path }.
print-floor = The floor game's field is too large to print. Mark it out with tape or chalk, as the guide to the floor game shows.
