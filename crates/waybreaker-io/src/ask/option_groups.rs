//! Every option, declared once. Flags, manifest keys, Python's keywords and the keys of a JSON
//! request are all made from these.

// Each setter is one assignment, whose `?` may fail.
#![allow(clippy::unit_arg)]

use waybreaker::{Count, CutCorners, Direction, Keys, Measure, Moves, StepCost};

use super::OptionKind::{
    Amount, Budget, Cost, Length, Name, Names, Path, Places, Switch, Text, Whole,
};
use super::{OptionGroup, OptionSpec, read_attempt};
use crate::Format;

/// Which level of a pack to use.
pub const LEVEL: OptionGroup = OptionGroup {
    heading: Some("Reading"),
    specs: &[OptionSpec::new("level", (Whole, "N"), "Which level of a pack, from 1", |o, v| {
        Ok(o.level = Some(v.ordinal()?))
    })],
};

/// How to read a map.
pub const READING: OptionGroup = OptionGroup {
    heading: Some("Reading"),
    specs: &[
        OptionSpec::new(
            "format",
            (Name(|| Format::ALL.iter().map(|format| format.name()).collect()), "FORMAT"),
            "Read the file as this format, not as it is detected",
            |o, v| Ok(o.read.format = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "encoding",
            (Text, "NAME"),
            "The encoding of the file and of a legend's file, such as utf-16le, latin1 or euc-kr [default: detected]",
            |o, v| Ok(o.read.encoding = Some(v.text()?.to_owned())),
        ),
        OptionSpec::new(
            "legend",
            (Text, "ENTRIES|NAME|FILE"),
            "What symbols, numbers, colours or tiles mean, as in '+=wall,~=ice,a=key:red', by a name such as frozen-lake, or in a file",
            |o, v| Ok(o.legend = Some(v.text()?.to_owned())),
        ),
        OptionSpec::new(
            "numbers",
            (Name(|| vec!["matrix", "costs"]), "matrix|costs"),
            "What a grid of numbers holds: cell codes (0 floor, 1 wall, 2 start, 3 goal…) or entry costs",
            |o, v| Ok(o.read.numbers = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "labels",
            (Name(|| vec!["none", "row", "column", "both"]), "none|row|column|both"),
            "Tables: whether the first row and the first column are labels [default: detected]",
            |o, v| Ok(o.read.labels = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "costs",
            (Path, "FILE"),
            "Take each cell's entry cost from a grid of numbers; inf is bedrock",
            |o, v| Ok(o.costs = Some(v.0.into())),
        ),
        OptionSpec::new(
            "wall-costs",
            (Path, "FILE"),
            "Take each wall's entry cost from such a grid",
            |o, v| Ok(o.wall_costs = Some(v.0.into())),
        ),
        OptionSpec::new(
            "nodata",
            (Text, "VALUE"),
            "Cells of a cost grid with this value, which may be nan, are bedrock",
            |o, v| Ok(o.read.nodata = Some(v.plain("", "a number, or nan")?)),
        ),
        OptionSpec::new(
            "radius",
            (Length, "LENGTH"),
            "Turn floor this close to a wall into wall: in cells, or in metres as in 0.3m",
            |o, v| Ok(o.read.radius = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "resolution",
            (Amount, "METRES"),
            "The side of a pixel (or of a cell, if the map is no image) in metres",
            |o, v| Ok(o.read.resolution = Some(v.plain("m", "metres, such as 0.05")?)),
        ),
        OptionSpec::new(
            "threshold",
            (Amount, "GREY"),
            "Images: pixels darker than this grey level, from 0 to 255, are walls [default: 128]",
            |o, v| Ok(o.read.threshold = Some(v.plain("", "a grey level from 0 to 255")?)),
        ),
        OptionSpec::new("invert", (Switch, ""), "Images: light pixels are the walls", |o, v| {
            Ok(o.read.invert = v.switch()?)
        }),
        OptionSpec::new(
            "crop",
            (Switch, ""),
            "Images: cut off the blank margin around the walls",
            |o, v| Ok(o.read.crop = v.switch()?),
        ),
        OptionSpec::new(
            "cell-size",
            (Whole, "PIXELS"),
            "Images and ROS maps: the side of a cell in pixels; text maps: its characters [default: 1]",
            |o, v| Ok(o.read.cell_size = Some(v.ordinal()?.get())),
        ),
        OptionSpec::new(
            "unknown",
            (Name(|| vec!["floor", "wall", "bedrock"]), "floor|wall|bedrock"),
            "ROS maps: what unknown cells become [default: bedrock]",
            |o, v| Ok(o.read.unknown = Some(v.parse()?)),
        ),
    ],
};

/// Where a route begins and ends.
pub const ENDS: OptionGroup = OptionGroup {
    heading: Some("Ends"),
    specs: &[
        OptionSpec::new(
            "from",
            (Places, "R,C"),
            "Start here, not at the map's own starts (repeatable; Xm,Ym is in metres)",
            |o, v| Ok(o.request.from.push(v.parse()?)),
        )
        .known_as("start")
        .aliased(&["start"]),
        OptionSpec::new(
            "to",
            (Places, "R,C|exit"),
            "Go here, not to the map's own goals (repeatable); `exit` is any border cell",
            |o, v| Ok(o.request.to.push(v.parse()?)),
        )
        .known_as("goal")
        .aliased(&["goal"]),
        OptionSpec::new(
            "target",
            (Places, "R,C"),
            "Put a rock here, not on the map's own targets (repeatable)",
            |o, v| Ok(o.request.targets.push(v.parse()?)),
        )
        .known_as("targets"),
    ],
};

/// What the walker may do, and what makes a route better.
pub const RULES: OptionGroup = OptionGroup {
    heading: Some("Rules"),
    specs: &[
        OptionSpec::new(
            "break",
            (Budget, "K|any"),
            "Break at most this many walls [default: 0, or any when breaks are minimised first]",
            |o, v| Ok(o.request.breaks = Some(v.parse()?)),
        )
        .known_as("breaks")
        .aliased(&["breaks"]),
        OptionSpec::new(
            "break-cost",
            (Cost, "C"),
            "Add this to the cost of each step that breaks a wall [default: 0]",
            |o, v| Ok(o.request.break_cost = Some(v.cost("break cost", &mut o.notes)?)),
        ),
        OptionSpec::new(
            "moves",
            (Name(|| Moves::ALL.iter().map(|moves| moves.name()).collect()), "4|8"),
            "4, or 8 with diagonals [default: 4]",
            |o, v| Ok(o.request.moves = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "cut-corners",
            (Name(|| CutCorners::ALL.iter().map(|rule| rule.name()).collect()), "none|one|both"),
            "How many of the two cells beside a diagonal step may be blocked [default: none]",
            |o, v| Ok(o.request.cut_corners = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "rocks-cross-goals",
            (Switch, ""),
            "Let rocks be pushed onto goal cells",
            |o, v| Ok(o.request.rocks_cross_goals = Some(v.switch()?)),
        ),
        OptionSpec::new(
            "push-row",
            (Whole, "N"),
            "Let one step push up to this many rocks in a line [default: 1]",
            |o, v| Ok(o.request.push_row = Some(v.ordinal()?)),
        ),
        OptionSpec::new(
            "keys",
            (Name(|| Keys::ALL.iter().map(|keys| keys.name()).collect()), "kept|spent"),
            "Whether opening a door uses its key up [default: kept]",
            |o, v| Ok(o.request.keys = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "holding",
            (Text, "KEYS"),
            "The keys that the walker holds at the start, as in red,blue",
            |o, v| Ok(o.request.held = Some(v.names()?)),
        ),
        OptionSpec::new(
            "facing",
            (Name(|| Direction::STRAIGHT.map(Direction::name).into()), "up|down|left|right"),
            "The walker's heading at the start [default: none, so the first step is no turn]",
            |o, v| Ok(o.request.facing = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "turn-cost",
            (Cost, "C"),
            "Add this to the cost for a right angle, and in proportion for any other turn [default: 0]",
            |o, v| Ok(o.request.turn_cost = Some(v.cost("turn cost", &mut o.notes)?)),
        ),
        OptionSpec::new(
            "size",
            (Whole, "N"),
            "The walker covers N×N cells, and every position names the top left one [default: 1]",
            |o, v| Ok(o.request.size = Some(v.ordinal()?)),
        ),
        OptionSpec::new(
            "reach",
            (Length, "LENGTH"),
            "Every cell this close to a goal is a goal: in cells, or in metres as in 1.5m",
            |o, v| Ok(o.request.reach = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "step-cost",
            (Name(|| StepCost::ALL.iter().map(|rule| rule.name()).collect()), "entry|mean"),
            "Whether a step pays for the cell that it enters, or the mean of its two cells as GIS tools do [default: entry]",
            |o, v| Ok(o.request.step_cost = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "minimize",
            (Names(|| Measure::ALL.iter().map(|count| count.name()).collect()), "COUNTS"),
            "Counts in order of priority, from cost, steps, breaks, pushes, actions, turns [default: pushes with rocks, else cost]",
            |o, v| Ok(o.request.order.push(v.parse()?)),
        )
        .aliased(&["minimise"]),
    ],
};

/// When a search gives up.
pub const LIMITS: OptionGroup = OptionGroup {
    heading: Some("Limits"),
    specs: &[
        OptionSpec::new(
            "time-limit",
            (Amount, "SECONDS"),
            "Give up a search after this long",
            |o, v| Ok(o.limits.time = v.seconds()?),
        ),
        OptionSpec::new(
            "memory-limit",
            (Whole, "SIZE"),
            "Give up at this much working memory, such as 512M [default: 2G, or half of what is free]",
            |o, v| Ok(o.memory_limit = Some(v.bytes()?)),
        ),
        OptionSpec::new(
            "state-limit",
            (Whole, "N"),
            "Give up after this many states: the same point on every run",
            |o, v| Ok(o.limits.states = Some(v.large_whole()?)),
        ),
    ],
};

/// Settling for any route.
pub const FIRST: OptionGroup = OptionGroup {
    heading: Some("Limits"),
    specs: &[OptionSpec::new(
        "first",
        (Switch, ""),
        "Stop at the first route, which is `best` unless it is proved optimal",
        |o, v| Ok(o.first = v.switch()?),
    )],
};

/// For tests and benchmarks.
pub const ENGINE: OptionGroup = OptionGroup {
    heading: Some("Limits"),
    specs: &[OptionSpec::new(
        "engine",
        (Text, "NAME"),
        "Force an engine, for tests and benchmarks; the names may change between versions",
        |o, v| Ok(o.engine = Some(v.parse()?)),
    )],
};

/// What `solve` adds to an outcome.
pub const SOLVE: OptionGroup = OptionGroup {
    heading: None,
    specs: &[
        OptionSpec::new(
            "after",
            (Text, "MOVES"),
            "Play these moves first, and give the best way to finish as a hint",
            |o, v| Ok(o.after = Some(read_attempt(v.text()?).map_err(|error| error.to_string())?)),
        ),
        OptionSpec::new(
            "nearest",
            (Switch, ""),
            "If there is no route, get as close to the goal as possible",
            |o, v| Ok(o.nearest = v.switch()?),
        ),
        OptionSpec::new("count-routes", (Switch, ""), "Say how many routes are optimal", |o, v| {
            Ok(o.count_routes = v.switch()?)
        }),
        OptionSpec::new(
            "no-explain",
            (Switch, ""),
            "If there is no route, don't work out why",
            |o, v| Ok(o.skips_explaining = !v.switch()?),
        )
        .known_as("explain"),
    ],
};

/// What a field covers.
pub const FIELD: OptionGroup = OptionGroup {
    heading: None,
    specs: &[
        OptionSpec::new(
            "from-start",
            (Switch, ""),
            "Measure from the nearest start, even though there is a goal",
            |o, v| Ok(o.from_start = v.switch()?),
        ),
        OptionSpec::new(
            "within",
            (Length, "C"),
            "Leave out cells that cost more than this (5m is in metres)",
            |o, v| Ok(o.within = Some(v.parse()?)),
        ),
        OptionSpec::new("metres", (Switch, ""), "Give the values in metres", |o, v| {
            Ok(o.metres = v.switch()?)
        })
        .aliased(&["meters"]),
        OptionSpec::new(
            "by",
            (
                Name(|| [Count::Cost, Count::Steps, Count::Breaks].map(Count::name).into()),
                "cost|steps|breaks",
            ),
            "What the values count [default: cost]",
            |o, v| Ok(o.by = Some(v.parse()?)),
        ),
        OptionSpec::new(
            "directions",
            (Switch, ""),
            "Give each cell a bit for every optimal first move: 1 up, 2 down, 4 left, 8 right, 16 up-left, 32 down-right, 64 up-right, 128 down-left",
            |o, v| Ok(o.directions = v.switch()?),
        ),
        OptionSpec::new(
            "owners",
            (Switch, ""),
            "Give each cell the index of its nearest goal or start, in reading order",
            |o, v| Ok(o.owners = v.switch()?),
        ),
    ],
};

/// What `verify` compares an attempt with.
pub const VERIFY: OptionGroup = OptionGroup {
    heading: None,
    specs: &[
        OptionSpec::new(
            "optimal",
            (Switch, ""),
            "Also solve the map, and say how far from optimal the route is",
            |o, v| Ok(o.optimal = v.switch()?),
        ),
        OptionSpec::new(
            "mistakes",
            (Switch, ""),
            "Say which move first lost the par, and which first made the level unwinnable",
            |o, v| Ok(o.mistakes = v.switch()?),
        ),
    ],
};

/// Which items a batch takes, and what it does with each.
pub const BATCH: OptionGroup = OptionGroup {
    heading: None,
    specs: &[
        OptionSpec::new(
            "routes",
            (Switch, ""),
            "Give each route's path, moves and broken walls, not just its counts",
            |o, v| Ok(o.routes = v.switch()?),
        ),
        OptionSpec::new(
            "level",
            (Text, "RANGES"),
            "Only these items of each file, from 1, as in 2,5-8,20-",
            |o, v| Ok(o.levels = v.ranges()?),
        )
        .aliased(&["levels"]),
        OptionSpec::new(
            "improve",
            (Switch, ""),
            "Begin from the solutions that a .sok pack holds",
            |o, v| Ok(o.improve = v.switch()?),
        ),
    ],
};
