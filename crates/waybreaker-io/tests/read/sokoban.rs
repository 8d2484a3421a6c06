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
