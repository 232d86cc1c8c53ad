//! The names of the search algorithms.

/// A search algorithm. All give the same costs; a query picks the fastest that supports its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// A* over the corners of walls, which it finds on planes of bits, for a route between two cells
    /// over equal ground: 4 or 8 moves, or hexes.
    Subgoals,
    /// Breadth-first search on 64 cells at a time, for 4 moves at one cost, with free links or,
    /// for costs alone, one portal network.
    Flood,
    /// A flood over regions of one colour, for 4 free moves, up to four colours with one cost of
    /// change, and bridges of span 1.
    ColorFlood,
    /// Dijkstra's search over patches of cells, each relaxed in vector registers. It supports what
    /// [`Cells`](Self::Cells) does, short of leaps, huge costs and large tables of colours.
    Sweep,
    /// Dijkstra's search over cells, for up to 8 moves and a walker who remembers nothing.
    Cells,
    /// Dijkstra's search a whole slide or run at a time, for routes on ice or with limits on runs.
    Legs,
    /// Dijkstra's search over states, for all rules.
    States,
    /// A plain, slow search for all rules, which the others are tested against.
    Reference,
}

impl Kernel {
    /// Every kernel, fastest first.
    pub const ALL: &[Self] = &[
        Self::Subgoals,
        Self::Flood,
        Self::ColorFlood,
        Self::Sweep,
        Self::Cells,
        Self::Legs,
        Self::States,
        Self::Reference,
    ];
}
