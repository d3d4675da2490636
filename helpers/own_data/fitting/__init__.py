"""From `X` and `y` to numbers: the steps of the pipeline, its scores, and the odds ratios."""
