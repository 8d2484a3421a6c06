use waybreaker_io::{Format, write};

use crate::plain;

const BOARD: &str = "XXXXXX/XS.OTX/XX*.XX/XXXXXX";

#[test]
fn every_spelling_gives_one_board() {
    for text in [
        "######\n#@ $.#\n##* ##\n ####\n",
        "\t######\n\t#p-b.#\n\t##B_##\n\t-####\n",
        "6#|#@-$.#|2#*-2#|-2(##)\n",
        "6#|#@-$.#|\n2#*-2#|\n-4#\n",
        "Set: mine\n\n#7\n\n######\n#@ $.#\n##* ##\n ####\n----\n\nSolution\nr2(R)\n",
        "<?xml version='1.0'?>\n<!DOCTYPE SokobanLevels SYSTEM 'x.dtd'>\n<SokobanLevels><Level Id='a'>\n\
         <L>######</L><L>#@ $.#</L><L>##* ##</L><L> ####</L></Level></SokobanLevels>\n",
    ] {
        plain().always_gives(text, BOARD);
    }
}

#[test]
fn empty_rows_count_only_inside_a_board() {
    plain().gives("-\n #\n-\n#####\n#@$.#\n#####\n-\n", "XXXXX/XXXXX/XXXXX/XSOTX/XXXXX");
}

#[test]
fn boxes_on_targets_may_stand_in_for_walls() {
    for row in ["*****", "BBBBB", "5*", "2(2B)B", "5*|"] {
        plain().gives(format!("{row}\n#@$.#\n{row}\n"), "*****/XSOTX/*****");
    }
}

#[test]
fn a_solution_may_close_its_brackets_on_the_next_line() {
    let level = plain().level("#######\n#@$  .#\n#######\n\nSolution\n3(R\n)\n\n(1)\n");
    assert_eq!(level.solutions.iter().map(|it| &it.moves).collect::<Vec<_>>(), ["3(R)"]);
}

#[test]
fn a_level_that_needs_no_move_gets_no_solution() {
    let pack = "#####\n#@-*#\n#####\n";
    let board = plain().level(pack).board;
    let outcome = waybreaker::solve(&board.map, &board.query().unwrap()).unwrap();
    let route = outcome.route().unwrap().clone();
    let solutions = [write::NewSolution { index: 0, route, optimality: None }];
    assert_eq!(write::sok(pack.as_bytes(), Format::Sokoban, &solutions).unwrap(), pack);
}

#[test]
fn a_pack_for_another_game_is_refused() {
    for line in ["Game: Trioban", "Game=Trioban"] {
        plain().refuses(format!("{line}\n\n#####\n#@$.#\n#####\n"), &["line 1", "Trioban is not"]);
    }
}

#[test]
fn titles_go_with_their_own_boards() {
    let titles = |pack: &str| {
        let levels = plain().levels(pack.replace('%', "#####\n#@$.#\n#####")).unwrap();
        levels
            .iter()
            .map(|level| level.title.as_deref().unwrap_or("-"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(titles("; set\n;\n; a\n\n%\n\n; b\n%\n"), "a b");
    assert_eq!(titles("Title: set\n\n%\nTitle: a\nAuthor: x\n\n%\nTitle: b\n"), "a b");
    assert_eq!(titles("Title: a\nAuthor: x\n%\n\nTitle: b\n%\n"), "a b");
    assert_eq!(titles("B\n%\n\n12B\n%\n"), "B 12B");
    assert_eq!(titles("%\n; a\n\n%\n; b\n"), "a b");
    assert_eq!(titles("a\n%\nremark\n\nb\n\n%\n\ntwo lines\nof notes\n%\n"), "a b -");
}

#[test]
fn a_bad_board_is_one_error() {
    let pack =
        "one\n#####\n#@$.#\n#####\n\ntwo\n######\n#@$x.#\n######\n\nthree\n####\n#@$#\n####\n";
    let [Ok(_), Err(typo), Err(aimless)] = &plain().document(pack).unwrap().levels[..] else {
        panic!()
    };
    assert!(typo.to_string().starts_with("line 8, column 4") && typo.message.contains("`two`"));
    assert!(aimless.message.contains("target") && aimless.message.contains("`three`"));
    plain().refuses("######\n#@$.@#\n######\n", &["one player"]);
}

#[test]
fn small_files_cannot_ask_for_much() {
    plain().refuses("#@$.#|99999(99999(#))\n", &["past the limit"]);
    plain().refuses("#@$.#|500000#500000|#\n", &["past the limit"]);
    plain().refuses(format!("<SokobanLevels>{}", "<a b='/>'>".repeat(99_999)), &["nesting"]);
    plain().refuses("<!DOCTYPE a [<!ENTITY b 'c'>]><SokobanLevels/>", &["entities"]);
}
