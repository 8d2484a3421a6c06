//! One input, and what is accepted as its output.

use waybreaker::{Direction, replay};
use waybreaker_io::judge::{Problem, Quest};

use super::Case;

/// What a test is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An edge case, or a case built to defeat a known mistake.
    Trap,
    /// For the mistakes that nobody thought of.
    Random,
    /// As large as the judge allows.
    FullSize,
}

/// One input of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// Whose input it is.
    pub problem: Problem,
    /// What it is for.
    pub kind: Kind,
    /// A word or two that suit a file name.
    pub name: &'static str,
    /// What is special about it.
    pub about: &'static str,
    /// Just one, unless the problem's input holds many.
    pub cases: Vec<Case>,
}

impl Test {
    pub(super) fn new(
        problem: Problem,
        kind: Kind,
        name: &'static str,
        about: &'static str,
        cases: Vec<Case>,
    ) -> Self {
        Self { problem, kind, name, about, cases }
    }

    /// The cells of all its cases.
    pub fn cells(&self) -> usize {
        self.cases.iter().map(|case| case.map.area()).sum()
    }

    /// The text that a program reads.
    pub fn input(&self) -> String {
        let queries: Vec<_> = self.cases.iter().map(|case| case.query(self.problem)).collect();
        self.problem.input(self.cases.iter().map(Case::map).zip(&queries))
    }

    /// A right output.
    pub fn output(&self) -> String {
        let answer = |case: &Case| self.problem.answer(case.route(self.problem).as_ref());
        self.cases.iter().map(answer).collect()
    }

    /// Whether the judge would accept what a program printed. White space may differ, and where a
    /// route is printed, any shortest one will do.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check(&self, printed: &str) -> Result<(), String> {
        let right = self.output();
        let (mut wanted, mut given) = (right.split_whitespace(), printed.split_whitespace());
        for index in 0.. {
            let is_route = self.problem.quest() == Quest::WalkMarked && index == 2;
            match (wanted.next(), given.next()) {
                (None, None) => break,
                (Some(wanted), Some(given)) if is_route => self.check_route(given, wanted.len())?,
                (wanted, given) if wanted == given => {}
                (wanted, given) => {
                    return Err(format!("expected {}, found {}", quoted(wanted), quoted(given)));
                }
            }
        }
        Ok(())
    }

    fn check_route(&self, moves: &str, steps: usize) -> Result<(), String> {
        let direction = |letter: char| {
            let index =
                "UDLR".find(letter).ok_or(format!("expected U, D, L or R, found {letter:?}"));
            index.map(|index| Direction::STRAIGHT[index])
        };
        let directions = moves.chars().map(direction).collect::<Result<Vec<_>, _>>()?;
        if directions.len() != steps {
            return Err(format!("expected {steps} moves, found {}", directions.len()));
        }
        let (case, query) = (&self.cases[0], self.cases[0].query(self.problem));
        let end = replay(&case.map, &query, case.start, directions).map_err(|e| e.to_string())?;
        if end.is_complete() {
            Ok(())
        } else {
            Err(format!("the moves end at {}, not at {}", end.position(), case.goal))
        }
    }
}

fn quoted(word: Option<&str>) -> String {
    const LONGEST: usize = 24;
    match word.map(|word| (word, word.char_indices().nth(LONGEST))) {
        None => "the end of the output".to_owned(),
        Some((word, None)) => format!("{word:?}"),
        Some((word, Some((cut, _)))) => format!("{:?}…", &word[..cut]),
    }
}
