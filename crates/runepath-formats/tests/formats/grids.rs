//! Plain grids, and what all grids have in common.

use runepath_formats::{Format, Options, contest::Problem, load, parse, parse_bytes};

use crate::{assert_refused, assert_refused_at, cost, read, walls};

#[test]
fn the_built_in_legend() {
    let level = read(Format::Grid, "S#E\n0 7\n#9G").unwrap();
    assert_eq!(walls(&level), ".#./.../#..");
    assert_eq!(level.goals, [(2, 0).into(), (2, 2).into()]);
    assert_eq!(cost(&level), Some(9.into()));
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let clean = "S#G\n.#.\n...\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 7] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "  \n").into(),
        clean.replace('\n', "\t\n").into(),
        clean.trim_end().into(),
        format!("\u{feff}{clean}").into(),
        format!("\n  \n{clean}\t\n\n").into(),
        utf16,
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in saved {
        std::fs::write(&file, &bytes).unwrap();
        let level = load(&file, &Options::default()).unwrap();
        assert_eq!(walls(&level), ".#./.#./...", "{bytes:?}");
    }
}

#[test]
fn short_rows_are_padded_only_where_spaces_are_tiles() {
    assert_eq!(walls(&read(Format::Grid, "S #\n   \n#\n##G").unwrap()), "..#/.../#../##.");
    assert_eq!(walls(&read(Format::Grid, "S\u{a0}#\n#").unwrap()), "..#/#..");
    assert_eq!(walls(&read(Format::Grid, "S# \n##G").unwrap()), ".#./##.");
    assert_refused_at(read(Format::Grid, "S.#\n#\n##G"), (2, 2), "found 1 tiles, expected 3");
    assert_refused_at(read(Format::Grid, "S.\n###\n##G"), (1, 3), "too short");
    assert_refused_at(read(Format::Grid, "S.\n###\n#G"), (2, 3), "too long");
}

#[test]
fn spaces_that_look_like_layout_get_a_note() {
    let notes = |format, text| read(format, text).unwrap().notes.concat();
    assert!(notes(Format::Grid, "S #\n# G\n").contains("every second column"));
    assert!(notes(Format::MapFile, "grid = \"\"\"\n  S.\n  #G\n  \"\"\"").contains("indented"));
    assert_eq!(notes(Format::Grid, " S #\n#  G\n"), "");
    assert_eq!(notes(Format::MapFile, "grid = \" S\\n G\"\ntiles.' ' = { wall = true }"), "");
}

#[test]
fn trailing_spaces_never_widen_a_map() {
    for text in ["S. .\n#### \n...G", "S. .  \n####  \n...G  ", "S..\u{a0}\n####   \n...G"] {
        for level in
            [read(Format::Grid, text), read(Format::MapFile, &format!("grid = '''{text}'''"))]
        {
            let level = level.unwrap();
            assert_eq!((level.map.width(), cost(&level)), (4, None), "{text}");
        }
    }
}

#[test]
fn an_empty_line_inside_a_grid_is_refused() {
    for gap in ["", " ", "\t", "\r"] {
        let text = format!("#####\n#S#G#\n{gap}\n# # #\n#####");
        assert_refused_at(read(Format::Grid, &text), (3, 1), "empty line");
    }
    assert_refused_at(read(Format::MapFile, "grid = '''\nS#\n\n#G'''"), (3, 1), "empty line");
}

#[test]
fn a_header_or_layout_is_not_taken_for_terrain() {
    for text in ["3 3\nS..\n.#.\n..G", "3\nS .\n.#.\n..G", "2 5 1\nS....\n....G"] {
        assert_refused_at(read(Format::Grid, text), (1, 1), "the grid's size");
    }
    assert_refused(read(Format::Grid, "S # G\n. # .\n"), "every second column");
    assert_refused(read(Format::Grid, "  S.\n  ##\n  G."), "indented");
    assert_eq!(cost(&read(Format::Grid, "333\nS#G").unwrap()), Some(10.into()));
}

#[test]
fn a_file_that_is_not_text_is_called_what_it_seems_to_be() {
    let refuses =
        |bytes: &[u8], words| assert_refused(parse_bytes(bytes, &Options::default()), words);
    refuses(b"\x1f\x8b\x08\0\0\0\0\0", "seems to be a .gz file");
    refuses(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3", "seems to be a .pdf file");
    refuses(b"S\0.\0G\0\n\0", "UTF-16 without a byte order mark");
    refuses(b"\x01\x02\0\0\x90\x80", "a binary file");
    refuses(b"BM.\nS.G", "unknown tile");
}

#[test]
fn mistakes_are_pointed_at() {
    assert_refused_at(read(Format::Grid, "\nS..\n.éG"), (3, 2), "unknown tile 'é'");
    assert_refused_at(read(Format::Grid, "S.\n\t.G\n.."), (2, 1), "unknown tile '\\t'");
    assert_refused(read(Format::Grid, " \n"), "empty");
}

#[test]
fn grids_of_numbers_are_not_guessed_at() {
    assert_refused(read(Format::Grid, "0010\n0100\n"), "which digit is the wall?");
    assert_refused(read(Format::Grid, "0 1 0 2\n0 0 0 0\n"), "--rules");
    assert_refused(read(Format::Grid, "S11G\n0110\n0000"), "which digit is the wall?");
    assert_refused(read(Format::Grid, "S 10 10\n12 15 G"), "a table of numbers");
    assert_refused(read(Format::Grid, "S 1 #\n2 5 G"), "a table of numbers");
    assert_refused(read(Format::Grid, "1,2\n3,4\n"), "--rules");
    assert_refused(read(Format::Grid, "10, -1\n2.5, 4\n"), "--format numbers");
    assert_eq!(walls(&read(Format::Grid, "012\n345").unwrap()), ".../...");
    assert_eq!(walls(&read(Format::Grid, ". .\n...").unwrap()), ".../...");
}

#[test]
fn the_first_line_tells_contest_files_from_grids() {
    let problem = |text| parse(text, &Options::default()).map(|level| level.problem);
    assert_eq!(problem("2 2 1\n0 0\n0 0\n"), Ok(Some(Problem::Portals)));
    assert_eq!(problem("\n2 2\n@.\n.=\n"), Ok(Some(Problem::Slides)));
    assert_eq!(problem("\u{200b}\n1 2\u{200b}\n@=\n"), Ok(Some(Problem::Slides)));
    assert_eq!(problem("22\nSG\n"), Ok(None));
    assert!(problem("2 2\nS G\n").is_err(), "a failed contest file is not tried as a grid");
}

#[test]
fn a_narrow_table_is_told_how_to_be_read_as_one() {
    let message = |text| parse(text, &Options::default()).err().unwrap().message;
    assert!(message("0 1 0\n0 0 0\n").contains("--format grid"));
    assert!(message("2 2\nS.\n#G\n").contains("remove that line"));
    assert!(!message("2 2 1\n0 0\n0\n").contains("--format grid"));
}

#[test]
fn another_format_taken_for_a_grid_is_told_how_to_be_read() {
    let message = |text| parse(text, &Options::default()).err().unwrap().message;
    for text in ["grid = 'SG'", "<map/>", "type octile\nheight 1\n"] {
        assert!(message(text).contains("`--format`"), "{text}");
    }
    assert!(!message("S.\n?G").contains("--format"));
}

#[test]
fn padding_cannot_make_a_map_past_the_limit() {
    let text = format!("S {}\n{}G", ".".repeat(20_000), "#\n".repeat(20_000));
    assert_refused(read(Format::Grid, &text), "2^28");
}
