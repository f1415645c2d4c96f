//! The layout that `docs/architecture.md` gives: who may use whom, and who may name a game.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::visit::{self, Visit};

const LAYERS: [&[&str]; 11] = [
    &["text", "dice"],
    &["batch"],
    &["report"],
    &["game"],
    &["games"],
    &["catalog"],
    &["analysis"],
    &["session"],
    &["forms"],
    &["app", "web"],
    // The command line is also what opens the window.
    &["cli"],
];

/// The names from the crate's root down to a module or an item.
type Address = Vec<String>;

struct Module {
    address: Address,
    code: String,
    uses: Vec<Address>,
}

/// Every module under `src/` except the tests, which may use any layer.
fn modules() -> Vec<Module> {
    fn files(path: PathBuf) -> Vec<PathBuf> {
        match fs::read_dir(&path) {
            _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
            Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
            Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then_some(path)),
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut exports = BTreeMap::new();
    let module = |file: PathBuf| {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        let mut address: Address = name.iter().map(|part| part.to_string_lossy().into()).collect();
        address.pop_if(|last| last == "mod");
        let code = fs::read_to_string(&file).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        let mut finder = Finder { here: address.clone(), stem: Vec::new(), uses: Vec::new(), exports: &mut exports };
        finder.visit_file(&syn::parse_file(&code).unwrap());
        Module { address, code, uses: finder.uses }
    };
    let mut modules: Vec<_> = files(root.clone())
        .into_iter()
        .map(module)
        .filter(|module| !["lib", "main"].contains(&&*module.address[0]))
        .collect();
    // A name that a `mod.rs` takes from one of its files is a use of that file.
    exports.retain(|_, origin| modules.iter().any(|module| origin[..] == module.address));
    for Module { address, uses, .. } in &mut modules {
        for used in uses {
            let shared = address.iter().zip(&*used).take_while(|(a, b)| a == b).count();
            if let Some(origin) = used.get(..=shared).and_then(|name| exports.get(name)) {
                used.clone_from(origin);
            }
        }
    }
    modules
}

/// Collects every path that leads out of a module and stays in the crate.
struct Finder<'a> {
    here: Address,
    /// The path so far in the `use` tree that is being walked.
    stem: Vec<String>,
    uses: Vec<Address>,
    /// For each name that a module imports, the child module that it would come from, if there is such a child.
    exports: &'a mut BTreeMap<Address, Address>,
}

impl Finder<'_> {
    fn found(&mut self, path: impl IntoIterator<Item = String>) {
        let path: Vec<_> = self.stem.iter().cloned().chain(path).collect();
        match path.iter().take_while(|&name| name == "super").count() {
            0 if path.len() > 1 && path[0] == "crate" => self.uses.push(path[1..].into()),
            0 => {}
            up => self.uses.push([&self.here[..self.here.len() - up], &path[up..]].concat()),
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.here.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.here.pop();
    }

    /// `pub(super)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.found(path.segments.iter().map(|segment| segment.ident.to_string()));
        visit::visit_path(self, path);
    }

    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                self.stem.push(path.ident.to_string());
                self.visit_use_tree(&path.tree);
                self.stem.pop();
            }
            syn::UseTree::Name(syn::UseName { ident: ident @ rename })
            | syn::UseTree::Rename(syn::UseRename { ident, rename, .. }) => {
                if let Some(child) = self.stem.iter().find(|&name| name != "self") {
                    let inside = |name: String| [&self.here[..], &[name]].concat();
                    self.exports.insert(inside(rename.to_string()), inside(child.clone()));
                }
                self.found([ident.to_string()]);
            }
            syn::UseTree::Glob(_) => self.found(["*".into()]),
            syn::UseTree::Group(_) => visit::visit_use_tree(self, tree),
        }
    }
}

/// Reduces each use to a link between sibling modules: both addresses, cut just after the first name that differs.
fn links(modules: &[Module]) -> BTreeSet<(&[String], &[String])> {
    let pairs = modules.iter().flat_map(|module| module.uses.iter().map(|used| (&module.address, used)));
    let parted = pairs.filter_map(|(user, used)| {
        let parting = user.iter().zip(used).position(|(a, b)| a != b)?;
        Some((&user[..=parting], &used[..=parting]))
    });
    parted.collect()
}

#[test]
fn no_module_uses_one_beside_or_above_it() {
    let (modules, layer) = (modules(), |name: &str| LAYERS.iter().position(|layer| layer.contains(&name)));
    let links = links(&modules);
    assert!(links.iter().any(|&(user, used)| user == ["analysis"] && used == ["catalog"]), "the source was not read");
    for (user, used) in links {
        if let ([user], [used]) = (user, used) {
            let (above, below) =
                layer(user).zip(layer(used)).unwrap_or_else(|| panic!("{user} or {used} has no layer"));
            assert!(below < above, "{user} uses {used}");
        }
        assert!(user.len() != 2 || user[0] != "games", "the games do not know each other, but {user:?} uses {used:?}");
    }
}

#[test]
fn no_file_or_folder_is_used_by_what_it_uses() {
    let modules = modules();
    let links = links(&modules);
    for start in modules.iter().map(|module| &module.address[..]) {
        let (mut trails, mut seen) = (vec![vec![start]], BTreeSet::new());
        while let Some(trail) = trails.pop() {
            for &(_, used) in links.iter().filter(|(user, _)| Some(user) == trail.last()) {
                let trail = [&trail[..], &[used]].concat();
                let names = || trail.iter().map(|address| address.join("/")).collect::<Vec<_>>().join(" uses ");
                assert!(used != start, "{}", names());
                assert!(trail.len() > 2 || used.last().unwrap() != "*", "{}, which hides what it uses", names());
                trails.extend(seen.insert(used).then_some(trail));
            }
        }
    }
}

#[test]
fn only_the_games_the_catalog_and_a_games_own_form_name_a_game() {
    const GAMES: [(&str, &[&str]); 3] = [
        ("swordcraft", &["swordcraft"]),
        ("fantasy", &["fantasy", "gamebook"]),
        ("axis", &["axis & allies", " axis::", ":axis::", "{axis::", "(axis::", ":axis;", "mod axis;", "axistab"]),
    ];
    for Module { address, code, .. } in modules() {
        // The first three list the games' forms, and the fourth holds the games' own commands.
        if address == ["app"]
            || address == ["web"]
            || address == ["forms"]
            || address.starts_with(&["cli".into(), "own".into()])
            || ["games", "catalog"].contains(&&*address[0])
        {
            continue;
        }
        for (_, names) in GAMES.iter().filter(|(game, _)| address.get(1).is_none_or(|form| form != game)) {
            let named = names.iter().find(|name| code.to_lowercase().contains(**name));
            assert_eq!(named, None, "in {}", address.join("/"));
        }
    }
}
