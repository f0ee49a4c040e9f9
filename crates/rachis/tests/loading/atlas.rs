use crate::fixture::ATLAS;
use rachis::atlas::{Atlas, Filter, MAX_PAGES, Page, Region, Sampling};

fn contents(text: &str) -> (Vec<Page>, Vec<(String, Region)>) {
    let atlas = Atlas::parse(text).unwrap();
    (atlas.pages().to_vec(), atlas.regions().map(|(name, &region)| (name.to_owned(), region)).collect())
}

fn region(fields: &str) -> Region {
    *Atlas::parse(&format!("page.png\nsize: 64, 64\nname\n{fields}")).unwrap().region("name").unwrap()
}

#[test]
fn pages_and_regions_have_the_values_of_their_fields() {
    let atlas = Atlas::parse(ATLAS).unwrap();
    let flames = Page {
        name: "flames.png".to_owned(),
        size: [32, 16],
        min_filter: Filter { texel: Sampling::Linear, mipmap: Some(Sampling::Nearest) },
        mag_filter: Filter { texel: Sampling::Nearest, mipmap: None },
        repeat: [true, false],
        premultiplied: false,
    };
    assert_eq!(atlas.pages()[1], flames);
    let body = Region {
        page: 0,
        origin: [2., 2.],
        size: [14., 20.],
        offset: [1., 3.],
        original_size: [16., 24.],
        degrees: 90,
    };
    assert_eq!(atlas.region("body"), Some(&body));
    assert_eq!(atlas.region("flame09").map(|found| (found.page, found.original_size)), Some((1, [8.0, 12.0])));
    assert_eq!(atlas.region("𩸽").map(|found| found.origin), Some([84.0, 2.0]));
    assert_eq!(atlas.region("bod"), None);
}

#[test]
fn both_dialects_give_the_same_atlas() {
    let old = "\na.png\nsize: 64,32\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\narm\n  rotate: true\n  \
               xy: 2, 4\n  size: 10, 20\n  split: 1, 1, 1, 1\n  orig: 12, 24\n  offset: 1, 3\n  index: -1\n";
    let new = "a.png\nsize:64,32\nfilter:Linear,Linear\nscale:0.5\narm\nbounds:2,4,10,20\noffsets:1,3,12,24\nrotate:90";
    assert_eq!(contents(old), contents(new));
}

#[test]
fn the_order_of_fields_makes_no_difference() {
    let expected = region("bounds: 2, 4, 10, 20\noffsets: 1, 3, 12, 24\nrotate: 90");
    assert_eq!(region("rotate: true\nbounds: 2, 4, 10, 20\noffsets: 1, 3, 12, 24"), expected);
    assert_eq!(region("offsets: 1, 3, 12, 24\nrotate: TRUE\nbounds: 2, 4, 10, 20"), expected);
}

#[test]
fn every_quarter_turn_is_read() {
    let turns = ["false", "0", "90", "180", "270", "-90"].map(|turn| region(&format!("rotate: {turn}")).degrees);
    assert_eq!(turns, [0, 0, 90, 180, 270, 270]);
}

#[test]
fn marks_line_endings_and_blank_lines_make_no_difference() {
    for variant in [
        format!("\u{feff}{ATLAS}"),
        ATLAS.replace('\n', "\r\n"),
        ATLAS.replace('\n', "\r"),
        ATLAS.replace('\n', "\n \t\n"),
        ATLAS.replace("\n\n", "\n"),
        format!("\n\nexporter: some tool\n\n{ATLAS}\n\n"),
        ATLAS.trim_end().to_owned(),
    ] {
        assert_eq!(contents(&variant), contents(ATLAS), "{variant:?}");
    }
}

#[test]
fn the_first_of_equal_names_wins_and_stray_spaces_still_find_a_region() {
    let text = "p.png\nsize: 9, 9\na \nxy: 1, 0\na\nxy: 2, 0\na\nxy: 3, 0\n b\t\nxy: 4, 0";
    let atlas = Atlas::parse(text).unwrap();
    assert_eq!(["a ", "a", "b"].map(|name| atlas.region(name).unwrap().origin[0]), [1.0, 2.0, 4.0]);
}

#[test]
fn a_page_is_straight_alpha_and_sampled_nearest_unless_it_says_otherwise() {
    let (pages, _) = contents("a.png\nsize: 1, 1\n\nb.png\npma: true\nsize: 1, 1");
    assert_eq!([pages[0].premultiplied, pages[1].premultiplied], [false, true]);
    assert_eq!(pages[0].mag_filter.texel, Sampling::Nearest);
}

#[test]
fn a_page_name_with_a_colon_is_not_taken_for_a_field() {
    let (pages, _) = contents("C:\\art\\a.png\nsize: 1, 1\n\nhttps://example.com/b.png\nsize: 1, 1");
    assert_eq!([&pages[0].name, &pages[1].name], ["C:\\art\\a.png", "https://example.com/b.png"]);
}

#[test]
fn a_missing_page_size_can_be_supplied() {
    for text in ["a.png\nfilter: Linear, Linear", "a.png\nsize: 0, 64"] {
        let mut atlas = Atlas::parse(text).unwrap();
        assert_eq!(atlas.pages()[0].size, [0, 0]);
        atlas.set_page_size(0, [8, 4]);
        assert_eq!(atlas.pages()[0].size, [8, 4]);
    }
}

#[test]
fn damaged_fields_are_refused_at_their_line() {
    for (field, problem) in [
        ("bounds: 2, 2, 14", "\"2, 2, 14\" is not a valid value of \"bounds\" (at line 5"),
        ("bounds: 2, 2, 1x, 20", "is not a valid value of \"bounds\" (at line 5"),
        ("bounds: 2, 2, 99999999999, 20", "is not a valid value of \"bounds\" (at line 5"),
        ("rotate: 45", "\"45\" is not a valid value of \"rotate\" (at line 5"),
        ("bounds: 2, 2, -14, 20", "\"body\" has a negative size (at line 4"),
    ] {
        let error = Atlas::parse(&ATLAS.replace("bounds: 2, 2, 14, 20", field)).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
    assert!(Atlas::parse("arm\nxy: 1, 1").unwrap_err().to_string().contains("before any page"));
}

#[test]
fn pages_are_limited() {
    assert_eq!(contents(&"a.png\n\n".repeat(MAX_PAGES)).0.len(), MAX_PAGES);
    assert!(Atlas::parse(&"a.png\n\n".repeat(MAX_PAGES + 1)).is_err());
}
