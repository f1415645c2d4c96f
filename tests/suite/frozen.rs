//! Scenarios that were stored with a release. Every later release must read each of them to the same meaning.

use crate::scenario;

#[test]
fn format_1_is_read_whole() {
    let stored = [
        ("swordcraft", include_str!("../frozen/swordcraft-1.txt")),
        ("swordcraft_ranges", include_str!("../frozen/swordcraft-ranges-1.txt")),
        ("swordcraft_places", include_str!("../frozen/swordcraft-places-1.txt")),
        ("fighting_fantasy", include_str!("../frozen/fighting-fantasy-1.txt")),
        ("fighting_fantasy_rolled", include_str!("../frozen/fighting-fantasy-rolled-1.txt")),
        ("axis_allies", include_str!("../frozen/axis-allies-1.txt")),
        ("axis_allies_sea", include_str!("../frozen/axis-allies-sea-1.txt")),
    ];
    for (game, text) in stored {
        let read = scenario(text);
        assert!(read.warnings().iter().all(|warning| !warning.message.contains("skipped")), "{game}");
        insta::assert_snapshot!(game, read);
    }
}
