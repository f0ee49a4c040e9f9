//! Finding, loading and dropping resources.

use super::describe::describe;
use super::{Flag, known};
use crate::call::{Call, Input, Outcome, call};
use crate::reply::Address;
use rachis::atlas::{Atlas, Page};
use rachis::{Backend, LoadError, Resource, Runtime, Skin, Texture, files};

const BACKENDS: &[Backend] = &[
    #[cfg(feature = "spine38")]
    rachis::Spine38::backend(),
    #[cfg(feature = "spine40")]
    rachis::Spine40::backend(),
    #[cfg(feature = "spine41")]
    rachis::Spine41::backend(),
    #[cfg(feature = "spine42")]
    rachis::Spine42::backend(),
    #[cfg(feature = "spine43")]
    rachis::Spine43::backend(),
];

/// How many composed skins a resource keeps for reuse. Instances keep the ones that they wear.
const KEPT_SKINS: usize = 64;

pub struct Loaded {
    pub resource: Resource,
    /// With their parts, oldest first. TypeScript holds no handles to skins, so it never has to free one.
    composed: Vec<(Vec<f32>, Skin)>,
}

impl Loaded {
    /// The skin that consists of some exported ones, given by position.
    pub fn skin(&mut self, parts: Vec<f32>) -> Outcome<Skin> {
        let export = self.resource.export();
        let name = |part: &f32| export.skins.get(*part as usize).map_or("", |skin| &export.text[skin.name]);
        if let [part] = &parts[..] {
            return Ok(self.resource.skin(name(part))?.clone());
        }
        if let Some((_, skin)) = self.composed.iter().find(|(kept, _)| *kept == parts) {
            return Ok(skin.clone());
        }
        let skin = self.resource.compose_skin("", parts.iter().map(name))?;
        if self.composed.len() == KEPT_SKINS {
            self.composed.remove(0);
        }
        self.composed.push((parts, skin.clone()));
        Ok(skin)
    }
}

/// Replies with a skeleton's version, and its whole version tag.
#[unsafe(no_mangle)]
extern "C" fn sniff(skeleton: Input) -> Address {
    call(&|Call { inputs, reply, .. }| {
        let header = rachis::formats::sniff(inputs.bytes(skeleton))?;
        reply.text(&header.version.to_string()).text(&header.tag);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn atlas_url(skeleton_url: Input) -> Address {
    call(&|Call { inputs, reply, .. }| {
        reply.text(&files::sibling_atlas_url(inputs.text(skeleton_url)));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn page_url(atlas_url: Input, page: Input) -> Address {
    call(&|Call { inputs, reply, .. }| {
        reply.text(&files::page_url(inputs.text(atlas_url), inputs.text(page))?);
        Ok(())
    })
}

/// Replies with each page's name, size, sampling, and what a renderer says of it without its image.
#[unsafe(no_mangle)]
extern "C" fn atlas_pages(atlas: Input, drawn: Flag) -> Address {
    call(&|Call { inputs, reply, .. }| {
        for page in Atlas::parse(files::atlas_text(inputs.bytes(atlas))?)?.pages() {
            let Page { size: [width, height], min_filter, mag_filter, repeat: [repeat_u, repeat_v], .. } = *page;
            let refusal = match page.premultiplied {
                true => rachis::Error::from(LoadError::PremultipliedPage { page: page.name.clone() }),
                false => rachis::Error::NoImage { page: page.name.clone() },
            };
            if page.premultiplied && drawn.is_set() {
                return Err(refusal.into());
            }
            let mipmap = min_filter.mipmap.map_or(usize::MAX, |sampling| sampling as usize);
            reply.text(&page.name).number(width.into()).number(height.into());
            reply.index(min_filter.texel as usize).index(mipmap).index(mag_filter.texel as usize);
            reply.index(repeat_u.into()).index(repeat_v.into()).text(&refusal.to_string());
        }
        Ok(())
    })
}

/// Loads with one texture handle for each page. Replies with the resource's handle and its description.
#[unsafe(no_mangle)]
extern "C" fn load(skeleton: Input, atlas: Input, textures: Input, scale: f32, drawn: Flag) -> Address {
    call(&|Call { inputs, reply, store, .. }| {
        let (skeleton, atlas) = (inputs.bytes(skeleton), files::atlas_text(inputs.bytes(atlas))?);
        let (runtime, handles) = (Runtime::new(BACKENDS.iter().copied()), known(inputs.numbers(textures))?);
        let loader = runtime.loader().scale(scale);
        let resource = if drawn.is_set() {
            let textures: Vec<_> = handles.iter().filter_map(|&handle| store.textures.get(handle as usize)).collect();
            let (atlas, mut textures) = (sized_atlas(atlas, &textures)?, textures.iter());
            let missing = |page: &Page| rachis::Error::NoImage { page: page.name.clone() };
            let next = |page: &Page| textures.next().map(|&texture| texture.clone()).ok_or_else(|| missing(page));
            loader.textures(next).load_with_atlas(skeleton, &atlas)?
        } else {
            // Such a load makes its own textures, which the handles then stand for.
            let resource = loader.load_geometry_only(skeleton, atlas)?;
            for (&handle, texture) in handles.iter().zip(resource.textures()) {
                *known(store.textures.get_mut(handle as usize))? = texture.clone();
            }
            resource
        };
        describe(resource.export(), reply.index(store.resources.vacant_key()));
        store.resources.insert(Loaded { resource, composed: Vec::new() });
        Ok(())
    })
}

/// A page with no stated size takes its image's.
fn sized_atlas(text: &str, textures: &[&Texture]) -> Outcome<Atlas> {
    let mut atlas = Atlas::parse(text)?;
    for (page, texture) in textures.iter().enumerate() {
        if known(atlas.pages().get(page))?.size.contains(&0) {
            atlas.set_page_size(page, texture.page().size);
        }
    }
    Ok(atlas)
}

#[unsafe(no_mangle)]
extern "C" fn resource_drop(resource: usize) -> Address {
    call(&|call| known(call.store.resources.try_remove(resource)).map(drop))
}

/// Replies with the crossfade's duration between two animations, or given none, the default one.
#[unsafe(no_mangle)]
extern "C" fn resource_mix(resource: usize, from: Input, to: Input) -> Address {
    call(&|Call { inputs, reply, store, .. }| {
        let resource = &known(store.resources.get(resource))?.resource;
        reply.row(&[match inputs.optional_text(from) {
            Some(from) => resource.mix(from, inputs.text(to))?,
            None => resource.default_mix(),
        }]);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn resource_set_mix(resource: usize, from: Input, to: Input, seconds: f32) -> Address {
    call(&|Call { inputs, store, .. }| {
        let resource = &known(store.resources.get(resource))?.resource;
        Ok(match inputs.optional_text(from) {
            Some(from) => resource.set_mix(from, inputs.text(to), seconds),
            None => resource.set_default_mix(seconds),
        }?)
    })
}
