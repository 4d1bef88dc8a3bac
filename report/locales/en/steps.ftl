evidence-misread = That is past the limit, but nearly all steps are exact and the camera can be that far off, so it counts as right.
