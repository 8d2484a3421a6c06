//! Making a failing test small.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use waybreaker::{Cell, Pos};

use super::{Case, Test};

/// Trying every row with every column takes too many runs on a map larger than this.
const PAIRING_CELLS: usize = 150;

/// The simplest test found that still fails: the fewest cases, then cells, budget and walls.
///
/// `fails` is asked only about valid tests, and about none twice. If it gives `None`, shrinking stops
/// with the best so far.
pub fn shrink(mut test: Test, mut fails: impl FnMut(&Test) -> Option<bool>) -> Test {
    // Hashes stand for the inputs, which may be a megabyte each.
    let (mut tried, hasher) = (HashSet::new(), RandomState::new());
    // Starting over after each success would try the same early changes again and again.
    let mut resume = 0;
    loop {
        let changes = changes(&test);
        let count = changes.len();
        let mut simpler = None;
        for index in (0..count).map(|index| (index + resume) % count) {
            let Some(candidate) = changes[index].applied(&test) else { continue };
            if tried.insert(hasher.hash_one(candidate.input())) {
                match fails(&candidate) {
                    None => return test,
                    Some(false) => continue,
                    Some(true) => simpler = Some(candidate),
                }
                resume = if matches!(changes[index], Change::Clear(..)) { index } else { 0 };
                break;
            }
        }
        match simpler {
            Some(simpler) => test = simpler,
            None => return test,
        }
    }
}

/// Each makes a test strictly simpler, so shrinking ends.
#[derive(Clone, Debug)]
enum Change {
    DropCases(Range<u32>),
    /// Takes rows and columns out of a case, and so much off its budget.
    Cut(usize, Range<u32>, Range<u32>, u32),
    /// Takes the walls out of a case's cells in reading order.
    Clear(usize, Range<u32>),
}

/// The boldest first.
fn changes(test: &Test) -> Vec<Change> {
    let mut changes: Vec<Change> = spans(test.cases.len() as u32).map(Change::DropCases).collect();
    for (index, case) in test.cases.iter().enumerate() {
        let (rows, cols) = (case.map.rows(), case.map.cols());
        let mut cuts: Vec<(Range<u32>, Range<u32>)> = if test.problem.bounds().square {
            spans(rows).map(|span| (span.clone(), span)).collect()
        } else {
            spans(rows).map(|span| (span, 0..0)).chain(spans(cols).map(|s| (0..0, s))).collect()
        };
        cuts.sort_by_key(|(down, across)| {
            std::cmp::Reverse(down.len() * cols as usize + across.len() * rows as usize)
        });
        // Walls that go with a row may have been what used the budget up.
        let rebates = if case.budget > 1 { 0..2 } else { 0..1 };
        for rebate in rebates {
            changes.extend(cuts.iter().cloned().map(|(r, c)| Change::Cut(index, r, c, rebate)));
        }
        let rebates = (0..u32::BITS).map(|halvings| case.budget.saturating_sub(1) >> halvings);
        changes
            .extend(rebates.take_while(|&by| by > 0).map(|by| Change::Cut(index, 0..0, 0..0, by)));
        if case.map.area() <= PAIRING_CELLS {
            let pairs = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
            changes.extend(pairs.map(|(r, c)| Change::Cut(index, r..r + 1, c..c + 1, 0)));
        }
        changes.extend(spans(rows * cols).map(|cells| Change::Clear(index, cells)));
    }
    changes
}

/// The halves of `0..len`, then its quarters, and so on down to single items or, on a long range, to
/// a few hundred pieces.
fn spans(len: u32) -> impl Iterator<Item = Range<u32>> {
    const MOST_PIECES: u32 = 256;
    let sizes = std::iter::successors(Some(len / 2), |size| Some(size / 2));
    sizes.take_while(move |&size| size > 0 && len / size <= MOST_PIECES).flat_map(move |size| {
        (0..len).step_by(size as usize).map(move |first| first..len.min(first + size))
    })
}

impl Change {
    /// The changed test, if it is still a valid one.
    fn applied(&self, test: &Test) -> Option<Test> {
        let mut test = test.clone();
        match self.clone() {
            Self::DropCases(span) => drop(test.cases.drain(span.start as usize..span.end as usize)),
            Self::Cut(index, rows, cols, rebate) => {
                let case = cut(&test.cases[index], &rows, &cols)?;
                let case = Case { budget: case.budget - rebate, ..case };
                test.cases[index] = case.fitted(test.problem)?;
            }
            Self::Clear(index, cells) => {
                let (mut case, cols) = (test.cases[index].clone(), test.cases[index].map.cols());
                for at in cells.map(|cell| Pos::new(cell / cols, cell % cols)) {
                    if case.map.cell(at) == Cell::Wall {
                        case.set(at, Cell::Floor);
                    }
                }
                if case == test.cases[index] {
                    return None;
                }
                test.cases[index] = case.fitted(test.problem)?;
            }
        }
        Some(test)
    }
}

/// The case without some rows and columns. Ends and rocks that stood on them move to the cut's edge.
fn cut(case: &Case, rows: &Range<u32>, cols: &Range<u32>) -> Option<Case> {
    let (height, width) =
        (case.map.rows() - rows.len() as u32, case.map.cols() - cols.len() as u32);
    if height == 0 || width == 0 {
        return None;
    }
    let before = |line: u32, gone: &Range<u32>| {
        if line < gone.start { line } else { line + gone.len() as u32 }
    };
    let after = |line: u32, gone: &Range<u32>, lines: u32| {
        (line - (line.clamp(gone.start, gone.end) - gone.start)).min(lines - 1)
    };
    let source = |at: Pos| Pos::new(before(at.row, rows), before(at.col, cols));
    let image = |at: Pos| Pos::new(after(at.row, rows, height), after(at.col, cols, width));
    let mut smaller = case.rearranged(height, width, source, image);
    let marked = [case.start, case.goal].into_iter().chain(case.map.rocks());
    marked.for_each(|at| smaller.set(image(at), case.map.cell(at)));
    Some(smaller)
}
