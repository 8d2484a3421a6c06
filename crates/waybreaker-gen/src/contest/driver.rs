//! A `main` to put around a LeetCode solution, which has none.

use waybreaker_io::judge::Problem;

/// A language that there are drivers in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Language {
    Cpp,
    Python,
    Java,
}

/// A program that reads a problem's input and prints what `Solution` returns, with a line that says
/// where to paste that class. Other judges' solutions are whole programs, and have no driver.
pub fn driver(problem: Problem, language: Language) -> Option<String> {
    let (method, has_letters, second) = match problem {
        Problem::Lc1926 => ("nearestExit", true, ", numbers"),
        Problem::Lc1293 => ("shortestPath", false, ", numbers[0]"),
        Problem::Lc2290 => ("minimumObstacles", false, ""),
        Problem::Lc1091 => ("shortestPathBinaryMatrix", false, ""),
        Problem::Lc1263 => ("minPushBox", true, ""),
        _ => return None,
    };
    let (template, read_numbers) = match language {
        Language::Cpp => (include_str!("drivers/main.cpp.in"), CPP_NUMBERS),
        Language::Java => (include_str!("drivers/Main.java.in"), JAVA_NUMBERS),
        Language::Python => (include_str!("drivers/main.py.in"), ""),
    };
    let (cell, value) = if has_letters { ("char", "") } else { ("int", " - '0'") };
    let blanks = [
        ("$PROBLEM", problem.name()),
        ("$METHOD", method),
        ("$CELL", cell),
        ("$VALUE", value),
        ("$READ_NUMBERS", if second.is_empty() { "" } else { read_numbers }),
        ("$SECOND", second),
    ];
    Some(
        blanks
            .iter()
            .fold(template.to_owned(), |text, (blank, filling)| text.replace(blank, filling)),
    )
}

const CPP_NUMBERS: &str = "
    vector<int> numbers;
    getline(cin, line);
    for (char& letter : line) letter = isdigit(letter) ? letter : ' ';
    istringstream words(line);
    for (int number; words >> number;) numbers.push_back(number);";

const JAVA_NUMBERS: &str = r#"
        String[] words = in.readLine().replaceAll("[^0-9,]", "").split(",");
        int[] numbers = Arrays.stream(words).mapToInt(Integer::parseInt).toArray();"#;
