//! Picks the crates of a workspace that a command line means.

use std::path::Path;

use cargo_metadata::{Metadata, Package, Target};
use session::Fallible;

use super::building::Crate;
use super::cargo::{self, Reach};
use super::{Request, errors, membership};

pub struct Workspace<'a> {
    metadata: Metadata,
    request: &'a Request<'a>,
}

impl<'a> Workspace<'a> {
    pub fn around(manifest: &Path, request: &'a Request<'a>) -> Fallible<Workspace<'a>> {
        let mut metadata = cargo::metadata(manifest, request.package, Reach::Members)?;
        if let Some(name) = &request.package.package
            && !metadata.packages.iter().any(|package| is_called(package, name))
        {
            let reach = Reach::Dependencies(request.flags.target.unwrap_or(native::HOST));
            metadata = cargo::metadata(manifest, request.package, reach)?;
        }
        Ok(Workspace { metadata, request })
    }

    /// Those that the flags name, or else those that `cargo build` would build.
    pub fn chosen_crates(&self) -> Fallible<Vec<Crate>> {
        let packages = self.chosen_packages()?;
        let mut crates = Vec::new();
        for package in &packages {
            for target in package.targets.iter().filter(|it| self.is_chosen(package, it)) {
                let mut chosen = Crate::new(&self.metadata, package, target, self.request);
                chosen.package_flags.share_features(package, &packages);
                crates.push(chosen);
            }
        }

        if crates.is_empty() {
            return Err(errors::no_such_crate(self.request.package, &packages));
        }
        crates.sort_by_key(|found| !is_library(&found.target));
        Ok(crates)
    }

    /// The crate that has `file`, in the package of `manifest`.
    pub fn crate_with(&self, file: &Path, manifest: &Path) -> Fallible<Option<Crate>> {
        let flags = self.request.package;
        let packages = match flags.package {
            Some(_) => self.chosen_packages()?,
            None => {
                self.metadata.packages.iter().filter(|it| it.manifest_path == manifest).collect()
            }
        };

        let mut candidates = Vec::new();
        for package in packages {
            for target in &package.targets {
                if !flags.names_a_crate() || self.is_chosen(package, target) {
                    candidates.push((package, target));
                }
            }
        }

        // One crate's root may be a module of another.
        candidates.sort_by_key(|(_, target)| target.src_path != file);
        Ok(candidates.into_iter().find_map(|(package, target)| {
            let member = membership::find(target.src_path.as_std_path(), file)?;
            Some(Crate::new(&self.metadata, package, target, self.request).at(member))
        }))
    }

    fn chosen_packages(&self) -> Fallible<Vec<&Package>> {
        let Some(name) = &self.request.package.package else {
            return Ok(self.metadata.workspace_default_packages());
        };
        let named: Vec<&Package> =
            self.metadata.packages.iter().filter(|package| is_called(package, name)).collect();
        match named.len() {
            0 => Err(errors::no_such_package(name, &self.metadata.workspace_packages())),
            1 => Ok(named),
            _ => Err(errors::several_versions(name, &named)),
        }
    }

    fn is_chosen(&self, package: &Package, target: &Target) -> bool {
        let flags = self.request.package;
        if let Some(name) = &flags.bin {
            target.is_bin() && target.name == *name
        } else if let Some(name) = &flags.example {
            target.is_example() && target.name == *name
        } else if flags.lib {
            is_library(target)
        } else {
            let has_its_features =
                target.required_features.iter().all(|feature| flags.turn_on(feature, package));
            is_library(target) || target.is_bin() && has_its_features
        }
    }
}

/// `rand`, `rand@0.9` or `rand@0.9.2`
fn is_called(package: &Package, spec: &str) -> bool {
    let (name, version) = spec.split_once('@').unwrap_or((spec, ""));
    let has_version = format!("{}.", package.version).starts_with(&format!("{version}."));
    package.name.as_str() == name && (version.is_empty() || has_version)
}

/// Of any crate type, that of procedural macros included.
pub fn is_library(target: &Target) -> bool {
    let is_for_development = target.is_example() || target.is_test() || target.is_bench();
    !(target.is_bin() || target.is_custom_build() || is_for_development)
}

impl Crate {
    /// The one that `cargo run` would run. Or if there is no executable, the only library.
    pub fn main_one(mut crates: Vec<Crate>) -> Fallible<Crate> {
        let preferences: [fn(&Crate) -> bool; 2] =
            [|it| it.target.is_bin(), |it| it.is_default_run];
        for is_preferred in preferences {
            if crates.iter().any(is_preferred) {
                crates.retain(is_preferred);
            }
        }
        match crates.len() {
            1 => Ok(crates.remove(0)),
            _ => Err(errors::several_crates(&crates)),
        }
    }
}
