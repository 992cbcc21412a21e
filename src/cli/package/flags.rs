//! The flags that choose a crate of a package, and how it is built. They are cargo's.

use std::env;
use std::path::PathBuf;

use cargo_metadata::Package;
use clap::Args;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "In a cargo package")]
pub struct PackageFlags {
    /// A member of the workspace, or a dependency
    #[arg(short, long, value_name = "NAME")]
    pub package: Option<String>,
    /// The package's library
    #[arg(long, group = "crate")]
    pub lib: bool,
    /// This executable
    #[arg(long, value_name = "NAME", group = "crate")]
    pub bin: Option<String>,
    /// This example
    #[arg(long, value_name = "NAME", group = "crate")]
    pub example: Option<String>,
    /// Turn these features on, with commas or spaces between them
    #[arg(long, value_name = "LIST")]
    pub(super) features: Vec<String>,
    /// Turn every feature on
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// Use the profile `release`
    #[arg(short, long)]
    pub release: bool,
    /// The package's Cargo.toml [default: the nearest, from here upwards]
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Do not let cargo use the network
    #[arg(long)]
    offline: bool,
    /// Do not let cargo change Cargo.lock
    #[arg(long)]
    locked: bool,
}

impl PackageFlags {
    pub fn is_given(&self) -> bool {
        *self != PackageFlags::default()
    }

    pub fn names_a_crate(&self) -> bool {
        self.lib || self.bin.is_some() || self.example.is_some()
    }

    pub(super) fn manifest(&self) -> Option<PathBuf> {
        let nearest = || super::membership::manifest_above(&env::current_dir().ok()?);
        self.manifest_path.clone().or_else(nearest)
    }

    /// Those that every cargo command is given as they are.
    pub(super) fn for_cargo(&self) -> Vec<String> {
        let mut words: Vec<String> =
            self.features.iter().map(|list| format!("--features={list}")).collect();
        for (is_given, flag) in [
            (self.all_features, "--all-features"),
            (self.no_default_features, "--no-default-features"),
            (self.offline, "--offline"),
            (self.locked, "--locked"),
        ] {
            if is_given {
                words.push(flag.to_owned());
            }
        }
        words
    }

    /// As in cargo, of several packages each gets the features that it has. One that none has stays,
    /// for cargo to refuse.
    pub(super) fn share_features(&mut self, package: &Package, all: &[&Package]) {
        let has = |package: &Package, feature: &str| match feature.split_once('/') {
            Some((owner, _)) => {
                let mut names =
                    package.dependencies.iter().map(|it| it.rename.as_ref().unwrap_or(&it.name));
                package.name.as_str() == owner || names.any(|name| name == owner)
            }
            None => package.features.contains_key(feature),
        };
        let stays =
            |feature: &&str| has(package, feature) || !all.iter().any(|it| has(it, feature));
        self.features = self.named_features().filter(stays).map(str::to_owned).collect();
    }

    fn named_features(&self) -> impl Iterator<Item = &str> {
        self.features.iter().flat_map(|list| list.split([',', ' ']))
    }

    /// Whether the flags turn on `feature`, by themselves or through the package's other features.
    pub(super) fn turn_on(&self, feature: &str, package: &Package) -> bool {
        let mut on: base::IndexSet<&str> = self.named_features().collect();
        if !self.no_default_features {
            on.insert("default");
        }

        let mut next = 0;
        while let Some(&name) = on.get_index(next) {
            on.extend(package.features.get(name).into_iter().flatten().map(String::as_str));
            next += 1;
        }
        self.all_features || on.contains(feature)
    }
}
