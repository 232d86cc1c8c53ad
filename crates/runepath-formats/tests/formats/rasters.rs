//! Tables, arrays and rasters. `python/tests/test_gis.py` has those that other programs write.

use std::io::Cursor;

use runepath::{Cell, Cost};
use runepath_formats::gis::{Kind, Surface};
use runepath_formats::{Format, Level, Options, Result, load, parse, parse_bytes};

use crate::{assert_refused, assert_refused_at, read, walls};

pub const ASC: &str = "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value -1\n1 -1 3\n5 7 9\n";

fn walled(marks: &[&str]) -> Options {
    Options { walls: marks.iter().map(|&mark| mark.into()).collect(), ..Options::default() }
}

fn table(text: &str, marks: &[&str]) -> Result<Level> {
    parse(text, &Options { format: Some(Format::Numbers), ..walled(marks) })
}

/// The costs as rows, with `#` for a wall and `/` between them.
fn costs(level: &Level) -> String {
    let cost = |x, y| level.map.tile((x, y)).unwrap().cost.map_or("#".into(), |c| c.to_string());
    let row = |y| (0..level.map.width()).map(|x| cost(x, y)).collect::<Vec<_>>().join(" ");
    (0..level.map.height()).map(row).collect::<Vec<_>>().join("/")
}

pub fn npy(dtype: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

/// The field of [`ASC`] from its first cell, as a file.
pub fn saved(kind: Kind) -> Vec<u8> {
    let (level, mut file) = (read(Format::Asc, ASC).unwrap(), Cursor::new(Vec::new()));
    let (field, place) = (&level.map.field_from((0, 0)).unwrap(), level.georeference.as_ref());
    Surface { field, nearest: None, place, progress: None }.write(kind, &mut file).unwrap();
    file.into_inner()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "1,2.5,-1\n40,5,6",
        "\u{feff}1;2,5;-1\r\n40;5;6\r\n",
        "1\t2,5\t-1\n40\t5\t6\t\n",
        "  1  2.5 -1.0\n 40  5.0  6e0\n",
        "\"1\",\"2,5\",\"-1\"\n40, 5, 6",
        "sep=;\nCosts, by cell;;\n;;\nA;B;C\n1;2,5;-1\n\n;;\n40;5;6\n;;\n",
        "Cost map 2024\n1 2.5 -1\n40 5 6",
        ",,,,\n,1,2.5,-1,\n,40,5,6,\n",
        ",0,1,2\n0,1,2.5,-1\n1,40,5,6\n",
        "Costs;;;;\n;;A;B;C\n;1;1;2,5;-1\n;north;40;5;6\n",
    ] {
        assert_eq!(costs(&table(text, &["-1"]).unwrap()), "1 2.5 #/40 5 6", "{text}");
    }
}

#[test]
fn a_table_must_be_told_its_walls() {
    assert_refused(table("0,1\n1,0", &[]), "`--walls VALUE`, or give `--walls none`");
    assert_eq!(costs(&table("0,1\n9,inf", &["none"]).unwrap()), "0 1/9 #");
    let level = table("x,x,X\n0,,9\n,,\nNaN,2,3", &["x", "empty", "9", "nan"]).unwrap();
    assert_eq!(costs(&level), "# # #/0 # #/# # #/# 2 3");
    assert_eq!(level.notes, ["walls: 9 cells, from `x`, `empty`, `9`, `nan`"]);

    assert_eq!(costs(&table(",0,1\n0,,7\n1,8,", &["empty"]).unwrap()), "# 7/8 #");
    assert_eq!(costs(&parse("1 2 3\n4 -1 6", &walled(&["-1"])).unwrap()), "1 2 3/4 # 6");

    let floor = Options { floor: vec!["2".into(), "3".into()], ..Options::default() };
    assert_eq!(costs(&parse("1 2 3 -4", &floor).unwrap()), "# 2 3 #");
}

#[test]
fn a_doubtful_table_is_refused() {
    for (text, place, words) in [
        ("1,2,3\n\n4,,6", (3, 3), "`--walls empty`"),
        ("1,2,3\n,5,6", (2, 1), "an empty cell"),
        (",2,3\n4,5,6", (2, 6), "found 3 cells in this row, expected 2"),
        ("1,2,3\n4,5", (2, 4), "found 2 cells"),
        ("S 10 10\n12 15 G", (1, 1), "found `S`"),
        ("x,x\n1,2", (1, 1), "found `x`"),
        ("1\t1,234\n3\t4", (1, 3), "thousands or decimals"),
        ("1;1.234\n3;4", (1, 3), "thousands or decimals"),
        ("1,5;1.234\n3;4", (1, 5), "the other decimal mark"),
    ] {
        assert_refused_at(table(text, &["none"]), place, words);
    }
    assert_refused(table("1,-2", &["none"]), "`--walls=-2`");
    assert_eq!(costs(&table("1,234;2", &["none"]).unwrap()), "1.234 2");
    assert_eq!(costs(&table("1,234\t0,5", &["none"]).unwrap()), "1.234 0.5");
}

#[test]
fn a_rules_file_that_defines_a_digit_settles_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let (map, rules) = (folder.path().join("a.csv"), folder.path().join("rules.toml"));
    std::fs::write(&map, "0,1,0\n0,12,0\n").unwrap();
    std::fs::write(&rules, "tiles = { 0 = {}, 1 = { wall = true } }").unwrap();
    let level = load(&map, &Options { rules: Some(rules), ..Options::default() }).unwrap();
    assert_eq!(level.map.cost((0, 0), (2, 0)), Ok(Some(15.into())));
}

#[test]
fn an_array_is_read_as_python_reads_it() {
    let array =
        |dtype, shape, data: &[u8], marks| parse_bytes(&npy(dtype, shape, data), &walled(marks));
    assert_refused(array("|u1", "(1, 2)", &[3, 0], &[]), "the cost at 1,0 is 0");
    assert_eq!(costs(&array("|u1", "(1, 2)", &[3, 0], &["none"]).unwrap()), "3 0");
    assert_eq!(walls(&array("|b1", "(2, 1)", &[1, 0], &[]).unwrap()), "./#");
    let floats = [0.0, f32::INFINITY].map(f32::to_be_bytes).concat();
    assert_eq!(costs(&array(">f4", "(1, 2)", &floats, &[]).unwrap()), "0 #");
    assert_refused(array("<f4", "(1, 1)", &f32::NAN.to_le_bytes(), &[]), "`--walls=NaN`");
    assert_refused(array("|u1", "(2,)", &[1, 1], &[]), "expected 2");
    assert_refused(array("|O", "(1, 1)", &[1], &[]), "the dtype `|O`");
}

#[test]
fn a_raster_is_priced_as_a_gis_would() {
    let level = parse(ASC, &Options::default()).unwrap();
    let note = "walls: 1 cell, from no data; assumed: pricing = \"mean\", moves = 8, \
                corners = \"always\", cell_size = 10";
    assert_eq!(level.notes, [note]);
    let cost = level.map.cost((0, 0), (2, 0)).unwrap().unwrap().as_f64();
    assert!((cost - (4.0 + 5.0) * 200f64.sqrt()).abs() < 1e-9, "{cost}");
    assert_eq!(level.cell_at([1025.0, 2001.0]), Ok(Cell::new(2, 1)));
    assert_refused(level.cell_at([1030.0, 2001.0]), "runs from 1000,2020 to 1030,2000");
}

#[test]
fn assumed_rules_yield_to_given_ones() {
    let mut options = Options::default();
    options.keys.set("diagonal", 2).unwrap().set("pricing", "enter").unwrap();
    let level = parse(ASC, &options).unwrap();
    assert!(
        level.notes[0].ends_with("assumed: moves = 8, corners = \"always\""),
        "{:?}",
        level.notes
    );
    assert_eq!(level.map.cost((0, 0), (2, 0)), Ok(Some(Cost::Int(18))));
    options.keys = Default::default();
    options.keys.set("hex", "odd-r").unwrap();
    assert!(parse(ASC, &options).unwrap().notes[0].ends_with("assumed: pricing = \"mean\""));
}

#[test]
fn an_ascii_grid_may_be_placed_by_a_centre_and_laid_out_freely() {
    let text =
        "NCOLS 3 NROWS 2\r\nXLLCENTER 1005 YLLCENTER 2005 CELLSIZE 10,0\r\n1 -9999\t3 5\n7 9";
    let [level, usual] = [text, ASC].map(|text| read(Format::Asc, text).unwrap());
    assert_eq!((costs(&level), level.georeference), (costs(&usual), usual.georeference));
}

#[test]
fn a_field_comes_back_as_it_was_written() {
    let level = read(Format::Asc, ASC).unwrap();
    let field = level.map.field_from((0, 0)).unwrap();
    for kind in [Kind::Asc, Kind::GeoTiff] {
        let again = parse_bytes(&saved(kind), &Options::default()).unwrap();
        assert_eq!((walls(&again), &again.georeference), (walls(&level), &level.georeference));
        assert!(field.iter().all(|(cell, cost)| again.map.tile(cell).unwrap().cost == Some(cost)));
    }
}

#[test]
fn degrees_are_told_by_the_prj_file_or_by_size() {
    let folder = tempfile::tempdir().unwrap();
    let with = |asc: &str, prj: &str| {
        std::fs::write(folder.path().join("a.asc"), asc).unwrap();
        std::fs::write(folder.path().join("a.prj"), prj).unwrap();
        load(folder.path().join("a.asc"), &Options::default())
    };
    let small = "ncols 1\nnrows 1\nxllcorner -120\nyllcorner 40\ncellsize 0.001\n1";
    assert_refused(read(Format::Asc, small), "in degrees");
    assert_refused(with(ASC, r#"GEOGCS["WGS 84",UNIT["degree",0.017]]"#), "in degrees");
    let utm =
        r#"PROJCS["UTM",GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]],AUTHORITY["EPSG","32610"]]"#;
    assert_eq!(with(small, utm).unwrap().georeference.unwrap().crs.epsg, Some(32610));
    let unnamed = r#"PROJCS["Mine",UNIT["metre",1,AUTHORITY["EPSG","9001"]]]"#;
    assert_eq!(with(small, unnamed).unwrap().georeference.unwrap().crs.epsg, None);
}

#[test]
fn heights_must_be_of_the_same_cells() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let with = |heights: &str| {
        std::fs::write(&file, heights).unwrap();
        let mut options = Options { heights: Some(file.path().into()), ..Options::default() };
        options.keys.set("slope.up", 100).unwrap();
        parse(ASC, &options)
    };
    let level = with(&ASC.replace("5 7 9", "-2.5 7 -1")).unwrap();
    assert_eq!((walls(&level).as_str(), level.map.tile((0, 1)).unwrap().height), (".#./..#", -2.5));
    let level = with("0,0,0\n2,0,0").unwrap();
    assert_eq!(level.map.cost((0, 0), (0, 1)), Ok(Some(230.into())));
    let picture = Some(crate::repository().join("examples/office.pgm"));
    assert_refused(parse(ASC, &Options { heights: picture, ..Options::default() }), "or a table");
    assert_refused(with("1,2\n3,4"), "2x2 cells, but the map is 3x2");
    assert_refused(with(&ASC.replace("1000", "1005")), "another place");
}

#[test]
fn a_header_must_tell_the_truth() {
    let huge = ASC.replace("ncols 3\nnrows 2", "ncols 16000\nnrows 16000");
    assert_refused_at(read(Format::Asc, &huge), (8, 6), "found 6 numbers");
    assert_refused(read(Format::Asc, &huge.replace("16000", "99999")), "2^28");
    assert_refused_at(read(Format::Asc, &format!("{ASC}4")), (9, 1), "found `4` after the 2 rows");
    assert_refused(read(Format::Asc, &ASC.replace("size 10", "size 0")), "`cellsize`");
    let refuses =
        |bytes: &[u8], words| assert_refused(parse_bytes(bytes, &Options::default()), words);
    refuses(&npy("<f8", "(16000, 16000)", &[0; 80]), "but the file holds 10");

    let mut tiff = saved(Kind::GeoTiff);
    // The entry of the image's width: its tag, its type, a count of 1 and the value.
    let width =
        tiff.windows(12).position(|entry| entry == [0, 1, 4, 0, 1, 0, 0, 0, 3, 0, 0, 0]).unwrap();
    tiff[width + 11] = 7;
    refuses(&tiff, "more than the file holds");
    tiff[width + 11] = 70;
    refuses(&tiff, "2^28");
}
