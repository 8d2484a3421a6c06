//! The names of the engines.

use super::rules::spelled;

/// A method of search. Each is exact on the queries that it takes.
///
/// [`ALL`](Self::ALL) has them in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Walking where every cell costs the same.
    Walk,
    /// Breaking walls, on four moves, where every cell costs the same.
    Breaks,
    /// Walking or breaking walls where steps differ in cost.
    Weighted,
    /// Walking and breaking, at any cost and in any order of the counts.
    Labels,
    /// Pushing rocks aside to reach a cell or an exit.
    Push,
    /// Pushing rocks onto targets, or into pits.
    Sokoban,
    /// Anything without tiles or turns.
    General,
    /// Ice, one-way tiles, portals and turns, where the walker changes nothing that it meets again.
    Graph,
    /// The same with keys, items or a budget of breaks.
    Inventory,
    /// Anything at all.
    Tiles,
}

spelled!(
    Engine,
    "walk, breaks, weighted, labels, push, sokoban, general, graph, inventory or tiles",
    Walk => "walk", Breaks => "breaks", Weighted => "weighted", Labels => "labels",
    Push => "push", Sokoban => "sokoban", General => "general", Graph => "graph",
    Inventory => "inventory", Tiles => "tiles"
);
