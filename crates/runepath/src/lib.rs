//! Exact, very fast cheapest routes on tile grids with rules.
