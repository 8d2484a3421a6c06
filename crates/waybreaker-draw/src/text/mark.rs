//! The characters of a picture in text, with their colours and meanings.

use std::collections::BTreeSet;

use waybreaker::{Cell, Map, Pos, Symbol};

use super::Page;
use crate::blocks::Blocks;

/// What a character stands for. Of two marks on one cell, the earlier shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Start,
    Goal,
    End,
    Broken,
    RockOnTarget,
    MovedRock,
    RockOrigin,
    Rock,
    Target,
    Route,
    Wall,
    Bedrock,
    Cost,
    OddCost,
    MostlyBlocked,
    PartlyBlocked,
    Unreached,
    Floor,
}

impl Mark {
    /// What a block holds before anything is drawn on it, and its character.
    pub fn ground(map: &Map, blocks: Blocks, block: Pos) -> (Self, char) {
        let mark = if blocks.is_scaled() {
            let blocked = |at| Some(f64::from(u8::from(map.cell(at) != Cell::Floor)));
            match blocks.mean(block, blocked).unwrap_or_default() {
                ..0.125 => Self::Floor,
                ..0.625 => Self::PartlyBlocked,
                _ => Self::MostlyBlocked,
            }
        } else {
            match (map.cell(block), Symbol::Floor(map.entry_cost(block)).to_char()) {
                (Cell::Wall, _) => Self::Wall,
                (Cell::Bedrock, _) => Self::Bedrock,
                (_, Some(digit @ '2'..='9')) => return (Self::Cost, digit),
                (_, Some(_)) => Self::Floor,
                (_, None) => Self::OddCost,
            }
        };
        (mark, mark.letter())
    }

    pub fn letter(self) -> char {
        self.look().0
    }

    pub fn style(self) -> &'static str {
        self.look().1
    }

    /// Whether its character is repeated to fill a wide cell.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Bedrock)
    }

    /// Writes the key to the marks that a picture uses. `route` is a sample of its route.
    pub fn explain(used: &BTreeSet<Self>, route: char, page: &mut Page) {
        for &mark in used {
            let (letter, style, meaning) = mark.look();
            match mark {
                Self::Floor => {}
                Self::Route => page.explain(style, &route.to_string(), meaning),
                Self::Cost => page.explain(style, "2-9", meaning),
                _ => page.explain(style, &letter.to_string(), meaning),
            }
        }
    }

    /// The colours are the terminal's own, so that they suit its theme.
    fn look(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Start => ('S', "1;7;36", "start"),
            Self::Goal => ('G', "1;7;32", "goal"),
            Self::End => ('E', "1;7;32", "end"),
            Self::Broken => ('%', "1;7;31", "broken wall"),
            Self::RockOnTarget => ('*', "1;32", "rock on target"),
            Self::MovedRock => ('●', "1;33", "pushed rock"),
            Self::Rock => ('O', "33", "rock"),
            Self::RockOrigin => ('o', "1;33", "where it was"),
            Self::Target => ('T', "1;35", "target"),
            Self::Route => ('─', "1;36", "route"),
            Self::Wall => ('▒', "2", "wall"),
            Self::Bedrock => ('█', "2", "bedrock"),
            Self::Cost => ('2', "", "entry cost"),
            Self::OddCost => ('~', "", "other entry cost"),
            Self::MostlyBlocked => ('▒', "2", "mostly blocked"),
            Self::PartlyBlocked => ('░', "2", "partly blocked"),
            Self::Unreached => ('-', "1;31", "not reached"),
            Self::Floor => ('·', "2", "floor"),
        }
    }
}
