//! Each map in `tests/cases` costs what its first line says.

use runepath_formats::{Options, load};

use crate::{cost, files_in, repository};

#[test]
fn each_case_costs_what_its_first_line_says() {
    let cases = files_in(&repository().join("tests/cases"));
    assert!(!cases.is_empty());
    for path in cases {
        let text = std::fs::read_to_string(&path).unwrap();
        let (claim, _) = text.strip_prefix("# cost ").unwrap().split_once(':').unwrap();
        let expected = (claim != "none").then(|| claim.parse().unwrap());
        let level = load(&path, &Options::default()).unwrap();
        assert_eq!(cost(&level), expected, "{}", path.display());

        let route = level.map.query().from_any(&level.starts).to_any(&level.goals).route().unwrap();
        assert_eq!(route.map(|route| route.cost), expected, "{}", path.display());
    }
}
