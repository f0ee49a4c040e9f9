use rachis::LoadError;
use rachis::files::*;
use rachis::formats::Encoding;

const SKELETON: &[u8] = br#"{"skeleton": {"spine": "4.2.43"}, "bones": [{"name": "root"}]}"#;
const BINARY_SKELETON: &[u8] = b"{hash...\x074.1.20";

fn file<'a>(name: &'a str, bytes: &'a [u8]) -> File<'a> {
    File { name, bytes }
}

#[test]
fn the_sibling_atlas_replaces_the_skeletons_extension() {
    for (skeleton, atlas) in [
        ("hero.skel", "hero.atlas"),
        ("my art/v1.2/hero.old.json", "my art/v1.2/hero.old.atlas"),
        (r"C:\art.d\hero", r"C:\art.d\hero.atlas"),
        ("hero.SKEL.bytes", "hero.atlas.txt"),
        ("what?#头.bin", "what?#头.atlas"),
    ] {
        assert_eq!(sibling_atlas_path(skeleton), atlas);
    }
}

#[test]
fn the_sibling_atlas_url_drops_the_query_and_the_fragment() {
    assert_eq!(sibling_atlas_url("https://example.com/a/hero.skel?v=1/2.3#top"), "https://example.com/a/hero.atlas");
    assert_eq!(sibling_atlas_url("../my%20hero.json#a?b"), "../my%20hero.atlas");
}

#[test]
fn pages_resolve_relative_to_the_atlas() {
    assert_eq!(page_path("my art/hero.atlas", r".\pages\old/../头 1.png").unwrap(), "my art/pages/头 1.png");
    assert_eq!(page_path("hero.atlas", "hero.webp").unwrap(), "hero.webp");
}

#[test]
fn page_urls_are_percent_encoded_and_leave_out_the_atlas_query() {
    let url = page_url("https://example.com/a/hero.atlas?key=x/y", "sub/头 #1?%2e.png").unwrap();
    assert_eq!(url, "https://example.com/a/sub/%E5%A4%B4%20%231%3F%252e.png");
}

#[test]
fn a_page_name_never_becomes_a_host() {
    assert_eq!(page_url("https://example.com?atlas=1", "page.png").unwrap(), "https://example.com/page.png");
    assert_eq!(page_url("//example.com", "page.png").unwrap(), "//example.com/page.png");
}

#[test]
fn page_names_that_lead_out_of_the_atlas_folder_are_refused() {
    let absolute = ["/a.png", r"\\server\a.png", "//example.com/a.png", r"C:\a.png", "C:a.png"];
    let schemes = ["https://example.com/a.png", "data:image/png;base64,AA", "file:a.png"];
    let leaving = ["../a.png", r"a\..\..\a.png", ".. /a.png", "a/..", "", "a\0.png"];
    for page in [&absolute[..], &schemes, &leaving].concat() {
        let refusal = Err(LoadError::UnsafePageName { page: page.to_owned() });
        assert_eq!(page_path("art/hero.atlas", page), refusal);
        assert_eq!(page_url("https://example.com/art/hero.atlas", page), refusal);
    }
}

#[test]
fn the_atlas_is_the_sibling_else_the_longest_prefix_else_the_only_one() {
    let paths = ["he.atlas", "hero.atlas", "hero.atlas.txt", "hero-pro-pma.atlas", "hero-pro.png", "b/hero-pro.atlas"];
    assert_eq!(choose_atlas("hero.json", &paths), Ok("hero.atlas"));
    assert_eq!(choose_atlas("hero.skel.bytes", &paths), Ok("hero.atlas.txt"));
    assert_eq!(choose_atlas("helper.skel", &paths), Ok("he.atlas"));
    assert_eq!(choose_atlas("hero-pro.skel", &paths), Ok("hero.atlas"));
    assert_eq!(choose_atlas("b/villain.skel", &paths), Ok("b/hero-pro.atlas"));
    assert_eq!(choose_atlas("c/hero-pro.skel", &paths), Ok("b/hero-pro.atlas"));
}

#[test]
fn an_undecided_atlas_is_an_error_that_lists_the_candidates() {
    let several = choose_atlas("hero.skel", &["a.atlas", "b.atlas.txt", "c.png"]).unwrap_err();
    assert!(several.to_string().contains("any of a.atlas, b.atlas.txt:"), "{several}");
    let none = choose_atlas("art/hero.skel", &["c.png"]).unwrap_err();
    assert!(none.to_string().contains("art/hero.atlas"), "{none}");
}

#[test]
fn skeletons_are_found_by_content_and_paired_with_atlas_and_pages() {
    let atlas = b"one.png\nsize: 1, 1\n\nsub/two.png\nsize: 1, 1\n\nsub/three.png\nsize: 1, 1\n";
    let files = [
        file("package.json", br#"{"name": "game"}"#),
        file("art/hero-pro.skel", SKELETON),
        file("art/hero.dat", BINARY_SKELETON),
        file("art/hero.atlas.txt", atlas),
        file("one.png", b"elsewhere"),
        file("art/one.png", b"1"),
        file(r"art\sub\two.png", b"2"),
        file("art/three.png", b"3"),
    ];
    let found = find_skeletons(&files);
    let kinds: Vec<_> = found.iter().map(|found| (found.file.name, found.header.encoding)).collect();
    assert_eq!(kinds, [("art/hero-pro.skel", Encoding::Json), ("art/hero.dat", Encoding::Binary)]);
    for found in found {
        let paired = found.atlas.unwrap();
        assert_eq!((paired.name, paired.text.as_bytes()), ("art/hero.atlas.txt", &atlas[..]));
        assert_eq!(paired.pages, [Ok(files[5]), Ok(files[6]), Ok(files[7])]);
    }
}

#[test]
fn a_set_reports_missing_and_refused_pages_one_by_one() {
    let atlas = b"a.png\nsize: 1, 1\n\n../b.png\nsize: 1, 1\n";
    let files = [file("x/hero.json", SKELETON), file("x/hero.atlas", atlas), file("b.png", b"")];
    let pages = find_skeletons(&files).remove(0).atlas.unwrap().pages;
    let (missing, refused) = ("a.png".to_owned(), "../b.png".to_owned());
    assert_eq!(
        pages,
        [Err(LoadError::MissingPage { page: missing }), Err(LoadError::UnsafePageName { page: refused })]
    );
}

#[test]
fn an_atlas_that_is_not_utf8_is_refused_at_its_line() {
    let error = atlas_text(b"a.png\nsize: 1, 1\nt\xeate\n").unwrap_err();
    assert_eq!(error.to_string(), "the text is not UTF-8; save it as UTF-8 (at line 3 of the atlas)");
}
