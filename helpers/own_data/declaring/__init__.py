"""From a table to `X` and `y`: show its profile, ask its owner, and do as they say."""
