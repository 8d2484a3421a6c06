//! The text under each command's list of options.

pub const OVERVIEW: &str = "\
A text map:
  S#.#G    .  floor   #  wall   X  bedrock   1-9  floor with that entry cost
  ...##    S  start   G  goal   O  rock      T  target   *  rock on one   @  start on one
Other formats are detected: see `waybreaker show --help`. A position is ROW,COL, from 0 at the top left.

Exit status: 0 found; 1 no route, or a failed verify, check or stress; 2 bad input or usage; 3 a limit was hit.";

pub const SOLVE: &str = "\
Examples:
  waybreaker solve map.txt --break 2 --out route.png
  waybreaker solve pack.sok --level 3 --minimize pushes,steps --json
  waybreaker solve plan.yaml --from 2m,2m --to 28m,13m --radius 0.3m --moves 8";

pub const TRADEOFF: &str = "\
Without --break, any number of breaks is considered.

Example:
  waybreaker tradeoff map.txt --out curve.svg";

pub const FIELD: &str = "\
With no goal, costs are from the nearest start. Blocked and unreachable cells are -1. Rocks stay put.
With --directions or --owners, the CSV or the array holds those; --json has every grid.

Example:
  waybreaker field plan.png --resolution 0.05 --radius 0.3m --to exit --out heat.png";

pub const DIAMETER: &str = "\
It is exact, by cost, among the cells that a route joins. The map's own marks play no part.

Example:
  waybreaker diameter cave.txt --moves 8 --out longest.png";

pub const PAIRS: &str = "\
The cells are the starts and then the goals. Exit status: 1 if some pair has no route.

Example:
  waybreaker pairs plan.yaml --from 2m,2m --from 28m,13m --from 9m,4m --out routes.geojson";

pub const VERIFY: &str = "\
Exit status: 0 if the route is legal and complete, optimal or not; otherwise 1.

Examples:
  waybreaker verify map.txt --break 1 --route drrurr --optimal
  waybreaker verify solved.sok";

pub const IMPROVE: &str = "\
It goes on until the route is proved optimal, a limit is hit, or Ctrl-C is pressed. The result is never worse than the route given.

Example:
  waybreaker improve solved.sok --level 3 --minimize steps --time-limit 10";

pub const BATCH: &str = "\
Limits hold for each item. Exit status: 2 if any item was bad, else 3 if any hit a limit, else 0.

Examples:
  waybreaker batch grids.npy --from 0,0 --to 31,31 --state-limit 100000 > labels.jsonl
  waybreaker batch pack.sok --level 1-20 --time-limit 10 --out solved.sok";

pub const SHOW: &str = "\
Examples:
  waybreaker show plan.png --threshold 200 --cell-size 4 --out plan.txt
  waybreaker show level.tmx --legend 'layer:Walls=wall,name:player=start'";

pub const CHECK: &str = r#"A manifest has any number of tables like this one, and perhaps [defaults] for all of them:
  [[levels]]
  files = "levels/*.txt"      # from the manifest's folder
  level = 2                   # of a pack, by number or title; by default, all
  solvable = true             # the default
  par = { steps = 12 }        # any of cost, steps, breaks, pushes, actions, turns
  solution = "rrDl"           # moves that must solve it
  needs-whole-budget = true   # one break fewer must fail
  needs-every-part = true     # each rock, key, item and tile must matter
  break = 2                   # or any other option of `solve` that reads or searches

Exit status: 2 if a level can't be read, else 1 if one failed, else 3 if one hit a limit, else 0."#;

pub const JUDGE: &str = "\
Examples:
  waybreaker judge boj-14442 --show < case.in
  waybreaker judge 2206 --describe > mine.toml
  waybreaker judge mine.toml case.in";

pub const GENERATE: &str = "\
Examples:
  waybreaker generate boj-14442 --out tests
  waybreaker generate noise --size 20x30 --walls 0.5 --needs-breaks 3
  waybreaker generate rubble --needs-pushes 6.. --count 1000 --out maps.npy";

pub const STRESS: &str = "\
Exit status: 0 if every answer was right, 1 if one was not, 2 if the program can't be built or started,
3 after Ctrl-C.

Examples:
  waybreaker stress boj-14442 main.cpp
  waybreaker stress lc-1293 solution.py
  waybreaker stress 2206 --judge-limits -- pypy3 main.py
  waybreaker stress mine.toml main.cpp --reference slow.py";
