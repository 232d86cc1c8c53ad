//! Query lists and scenarios.

use runepath_formats::Format;
use runepath_formats::queries::{Listed, Queries};

use crate::{assert_refused_at, read};

#[test]
fn a_list_may_come_from_a_spreadsheet() {
    for text in [
        "0 1 2 3",
        "# pairs\n\n 0\t1  2\u{a0}3 # the first\r\n",
        "X1,Y1,X2,Y2\n0,1,2,3\n,,,\n",
        "\"0\";\"1\";\"2\";\"3\"\n",
        "0.0 1.0 2.0e+00 3.00\n",
    ] {
        let list = Queries::parse(text).unwrap().list;
        let ends: Vec<_> = list.iter().map(|query| (query.start, query.goal)).collect();
        assert_eq!(ends, [((0, 1).into(), (2, 3).into())], "{text}");
    }
}

#[test]
fn mistakes_are_pointed_at() {
    assert_refused_at(Queries::parse("0 0 1 1\n0 0 1"), (2, 6), "`x1 y1 x2 y2`");
    assert_refused_at(Queries::parse("0 0 1 1 5"), (1, 9), "`x1 y1 x2 y2`");
    assert_refused_at(Queries::parse("0,,1,2,2"), (1, 3), "an empty field");
    assert_refused_at(Queries::parse(";0;1;2;2"), (1, 1), "an empty field");
    assert_refused_at(Queries::parse("0,\"\",1,2,2"), (1, 5), "an empty field");
    assert_refused_at(Queries::parse("0 -1 1 1"), (1, 3), "found `-1`");
    assert_refused_at(Queries::parse("0 0 1.5 1"), (1, 5), "found `1.5`");
    assert_refused_at(Queries::parse("y1 x1 y2 x2\n0 0 1 1"), (1, 1), "found `y1`");
    assert_refused_at(Queries::parse("version 1\n0 a.map 2 2 0 0 1 1 far"), (2, 21), "a length");

    let level = read(Format::Grid, ".#").unwrap();
    let ends = |text| Queries::parse(text).unwrap().list[0].ends_on(&level);
    assert_refused_at(ends("\n1 0 0 0"), (2, 1), "the start 1,0 is a wall");
    assert_refused_at(ends("0 0 0 1"), (1, 1), "outside the map");
    assert_refused_at(ends("version 1\n0 a.map 1 2 0 0 0 0 0"), (2, 1), "1x2, not 2x1");
}

#[test]
fn both_scenario_dialects_are_read() {
    for text in [
        "version 1\n7\tmaps/my level.map\t9\t8\t0\t1\t2\t3\t2.82843\n",
        "version 1.0\n7 maps/my level.map 9 8 0 1 2 3 2.82843\n",
    ] {
        let queries = Queries::parse(text).unwrap();
        assert_eq!(queries.maps, ["maps/my level.map"]);
        assert_eq!(queries.list[0].listed, Some(Listed { map: 0, size: (9, 8), length: 2.82843 }));
    }
}

#[test]
fn a_length_differs_when_more_than_a_hundredth_off() {
    let agrees = |length| Listed { map: 0, size: (1, 1), length }.agrees_with(Some(1.into()));
    assert_eq!([0.98, 0.99, 1.01, 1.011].map(agrees), [false, true, true, false]);
}

#[test]
fn line_ends_may_be_mixed() {
    let queries = Queries::parse("0 0 1 1\r0 0 2 2\r\n0 0 3 3\n").unwrap();
    assert_eq!(queries.list.iter().map(|query| query.line).collect::<Vec<_>>(), [1, 2, 3]);
}
