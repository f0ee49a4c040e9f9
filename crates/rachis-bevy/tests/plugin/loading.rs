use crate::game::*;
use bevy::image::ImageLoaderSettings;
use bevy::prelude::*;
use rachis::{Spine38, Spine42, Texture};
use rachis_bevy::*;

impl Game {
    fn try_load(&mut self, path: &'static str) -> Result<rachis::Resource, String> {
        self.outcome(&self.server().load(path))
    }

    fn try_load_with(&mut self, path: &'static str, edit: fn(&mut SpineSettings)) -> Result<rachis::Resource, String> {
        self.outcome(&self.server().load_builder().with_settings(edit).load(path))
    }

    fn edit_gem_atlas(&self, from: &str, to: &str) {
        self.write("gem/gem.atlas", sample_text("gem/gem.atlas").replacen(from, to, 1));
    }
}

fn page(resource: &rachis::Resource) -> &Handle<Image> {
    resource.textures()[0].image().unwrap()
}

fn page_path(resource: Result<rachis::Resource, String>) -> String {
    page(&resource.unwrap()).path().unwrap().to_string()
}

#[track_caller]
fn assert_refused(outcome: Result<rachis::Resource, String>, words: &[&str]) {
    let message = outcome.unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn each_app_has_its_own_backends() {
    let [mut old, mut new] =
        [Spine38::backend(), Spine42::backend()].map(|backend| Game::with(SpinePlugin::new([backend])));
    assert_refused(old.try_load(PIP), &["exported by Spine 4.2", "registered versions are 3.8"]);
    assert_eq!(new.try_load(PIP).unwrap().version().to_string(), "4.2");
}

#[test]
fn only_skel_selects_the_loader_unless_the_type_is_named() {
    let mut game = Game::new();
    for (path, selects) in [("gem/gem.skel", true), ("gem/gem.json", false), ("gem/gem.bin", false)] {
        game.write(path, sample(GEM));
        let (server, untyped) = (game.server(), game.server().load_builder().load_untyped(path));
        game.until(|_| server.is_loaded(&untyped) || server.load_state(&untyped).is_failed());
        assert_eq!(server.is_loaded(&untyped), selects, "{path}");
        assert!(game.try_load(path).is_ok());
    }
}

#[test]
fn a_missing_sibling_says_how_to_name_the_atlas_and_both_ways_work() {
    let mut game = Game::new();
    ["a.json", "b.json", "c.json"].into_iter().for_each(|path| game.write(path, sample(GEM)));
    assert_refused(game.try_load("a.json"), &["\"a.atlas\"", "load_with_atlas(", "atlas: Some(", ".meta"]);

    let in_code = game.server().load_with_atlas("b.json", "gem/gem.atlas");
    assert_eq!(page_path(game.outcome(&in_code)), "gem/gem.png");
    let loader = r#"loader: "rachis_bevy::SpineLoader", settings: (atlas: Some("gem/gem.atlas"))"#;
    game.write_meta("c.json", &format!(r#"(meta_format_version: "1.0", asset: Load({loader}))"#));
    assert_eq!(page_path(game.try_load("c.json")), "gem/gem.png");
}

#[test]
fn urls_drop_the_skeletons_query_keep_a_named_atlass_and_encode_page_names() {
    let mut game = Game::new();
    let atlas = sample_text("gem/gem.atlas").replace("gem.png", "a gem.png");
    game.write("host/a%20gem.png", sample("gem/gem.png"));
    ["host/gem.skel?v=1", "host/gem.skel?v=2"].into_iter().for_each(|path| game.write(path, sample(GEM)));
    ["host/gem.atlas", "host/other.atlas?key=3"].into_iter().for_each(|path| game.write(path, atlas.clone()));
    assert_eq!(page_path(game.try_load("https://host/gem.skel?v=1")), "https://host/a%20gem.png");
    let named = game.server().load_with_atlas("https://host/gem.skel?v=2", "other.atlas?key=3");
    assert_eq!(page_path(game.outcome(&named)), "https://host/a%20gem.png");
}

#[test]
fn a_page_outside_the_atlass_folder_is_refused_unless_the_game_supplies_it() {
    let mut game = Game::new();
    for name in ["/pip/pip.png", "https://pip/pip.png", "../pip/pip.png"] {
        game.edit_gem_atlas("gem.png", name);
        assert_refused(game.try_load(GEM), &[name, "within the atlas's folder"]);
        game.update();
    }
    let supply =
        |settings: &mut SpineSettings| _ = settings.pages.insert("../pip/pip.png".into(), "/blob/blob.png".into());
    assert_eq!(page_path(game.try_load_with(GEM, supply)), "blob/blob.png");
}

#[test]
fn a_page_is_limited_by_its_header_before_it_is_decoded() {
    let mut game = Game::new();
    game.write("gem/gem.png", &sample("gem/gem.png")[..40]);
    assert_refused(game.try_load_with(GEM, |settings| settings.max_page_side = 255), &["gem.png", "256x128", "255"]);
}

#[test]
fn pages_may_be_jpeg_or_webp_whatever_their_names() {
    for format in [image::ImageFormat::Jpeg, image::ImageFormat::WebP] {
        let (mut game, mut file) = (Game::new(), std::io::Cursor::new(Vec::new()));
        image::RgbImage::new(8, 4).write_to(&mut file, format).unwrap();
        game.write("gem/gem.png", file.into_inner());
        let resource = game.try_load(GEM).unwrap();
        assert_eq!(game.world().resource::<Assets<Image>>().get(page(&resource)).unwrap().size(), UVec2::new(8, 4));
    }
}

#[test]
fn an_atlas_without_page_sizes_takes_the_images() {
    let mut game = Game::new();
    game.edit_gem_atlas("size: 256,128\n", "");
    assert_eq!(game.try_load(GEM).unwrap().textures()[0].page().size, [256, 128]);
}

#[test]
fn bad_files_are_asset_errors_and_the_game_goes_on() {
    let mut game = Game::new();
    let pip = game.spawn_sample(PIP, "walk", ());
    game.edit_gem_atlas("repeat: none", "repeat: none\npma: true");
    game.write("blob/blob.png", "no image");
    game.write("notes.skel", "{}");
    let waiting = game.world_mut().spawn_empty().id();
    for (path, words) in [
        (GEM, ["\"gem.png\"", "\"Premultiply alpha\" off and \"Bleed\" on"]),
        (BLOB, ["\"blob.png\"", "cannot be read"]),
        ("notes.skel", ["notes.skel", "not a Spine skeleton"]),
    ] {
        let handle = game.server().load(path);
        game.entity(waiting).insert(Spine::new(handle.clone()).with_animation("idle"));
        assert_refused(game.outcome(&handle), &words);
        let before = game.playing(pip, 0).1;
        game.update();
        assert!(game.playing(pip, 0).1 > before && !game.spine(waiting).is_ready());
    }
}

#[test]
fn a_page_already_loaded_without_srgb_is_refused_once_and_left_alone() {
    let mut game = Game::new();
    let linear = |settings: &mut ImageLoaderSettings| settings.is_srgb = false;
    let image: Handle<Image> = game.server().load_builder().with_settings(linear).load("gem/gem.png");
    let gem = game.spawn_sample(GEM, "idle", ());
    game.run(3);
    assert_eq!(game.failures(), [SpineError::NotSrgb { page: "gem.png".into() }.to_string()]);
    assert!(!game.spine(gem).is_ready());
    assert!(!game.world().resource::<Assets<Image>>().get(&image).unwrap().texture_descriptor.format.is_srgb());
}

#[test]
fn skeletons_share_a_page_with_each_other_and_with_the_game() {
    let mut game = Game::new();
    game.write("gem/gem.skel", sample(GEM));
    let [one, other] = [GEM, "gem/gem.skel"].map(|path| game.try_load(path).unwrap());
    assert_eq!([page(&one), page(&other)], [&game.server().load::<Image>("gem/gem.png"); 2]);
}

#[test]
fn an_upload_plays_from_memory_but_a_geometry_only_load_is_refused() {
    let mut game = Game::new();
    let (runtime, atlas) = (game.world().resource::<SpineRuntime>().clone(), sample_text("gem/gem.atlas"));
    let image = game.world_mut().resource_mut::<Assets<Image>>().add(Image::default());
    let uploaded =
        runtime.loader().textures(|page| Ok(Texture::new(page.clone(), image.clone()))).load(&sample(GEM), &atlas);
    let premultiplied = atlas.replacen("repeat: none", "pma: true", 1);
    let ready = [uploaded, runtime.load_geometry_only(&sample(GEM), &premultiplied)].map(|resource| {
        let handle = game.world_mut().resource_mut::<Assets<SpineAsset>>().add(SpineAsset::new(resource.unwrap()));
        let entity = game.spawn(Spine::new(handle));
        game.spine(entity).is_ready()
    });
    assert_eq!(ready, [true, false]);
    assert_eq!(game.failures(), [runtime.load(&sample(GEM), &premultiplied).unwrap_err().to_string()]);
}
