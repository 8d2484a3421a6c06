//! All that is typed: routes, positions, lengths, legends, drawings and the names of choices.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use libfuzzer_sys::fuzz_target;
use waybreaker::{Board, Budget, Count, CutCorners, Engine, Moves, Pos};
use waybreaker_gen::pack::Span;
use waybreaker_io::judge::Problem;
use waybreaker_io::report::Detail;
use waybreaker_io::{Attempt, Distance, End, Format, Frame, Legend, Level, Numbers, Spot, Unknown};

const MAP: &str = "S.#./.O.G/2X.S";
/// Longer routes are read, but are too slow to replay.
const MOST_REPLAYED_MOVES: usize = 1 << 12;

fuzz_target!(|text: &str| {
    round_trip::<Pos>(text);
    round_trip::<Board>(text);
    round_trip::<Budget>(text);
    round_trip::<Moves>(text);
    round_trip::<CutCorners>(text);
    round_trip::<Count>(text);
    round_trip::<Engine>(text);
    round_trip::<Format>(text);
    round_trip::<Problem>(text);
    parse::<Numbers>(text);
    parse::<Unknown>(text);
    parse::<Span>(text);
    parse::<End>(text);
    parse::<Legend>(text);

    let mut level = Level::from(MAP.parse::<Board>().unwrap());
    level.frame = Some(Frame { resolution: 0.5, origin: [-1.0, 2.0], yaw: 0.3 });
    if let Some(spot @ Spot::Metres(_)) = parse(text) {
        assert!(spot.on(&level).ok().is_none_or(|at| level.board.map.contains(at)));
    }
    if let Some(distance) = parse::<Distance>(text) {
        assert!(distance.on(&level).unwrap() >= 0.0);
    }
    if let Ok(attempt) = waybreaker_io::read_attempt(text) {
        check_attempt(&attempt, &level.board);
    }
});

/// The value, or nothing after an error that has something to say.
fn parse<T: FromStr<Err: Display>>(text: &str) -> Option<T> {
    text.parse().map_err(|error: T::Err| assert!(!error.to_string().is_empty())).ok()
}

fn round_trip<T: FromStr<Err: Display> + Display + Debug + PartialEq>(text: &str) {
    if let Some(value) = parse::<T>(text) {
        assert_eq!(parse(&value.to_string()), Some(value));
    }
}

/// The legal part of an attempt, printed as moves or as JSON, must read back as that route.
fn check_attempt(attempt: &Attempt, board: &Board) {
    if matches!(attempt, Attempt::Moves(moves) if moves.len() > MOST_REPLAYED_MOVES) {
        return;
    }
    let mut query = board.query().unwrap().moves(Moves::Eight).breaks(1);
    let route = attempt.verify(&board.map, &query).unwrap().route;
    query.starts = vec![route.start()];
    let json = serde_json::to_string(&Detail::new(true, None, &board.map).route(&route)).unwrap();
    for printed in [route.to_string(), json] {
        let attempt = waybreaker_io::read_attempt(&printed).unwrap();
        let again = attempt.verify(&board.map, &query).unwrap();
        assert_eq!((again.fault, &again.route), (None, &route));
    }
}
