//! `show mono`, the tree of who asked for each item, and `show units`, where each one went.

use base::{Class, DefId, HashMap, HashSet, HirId, Listing, Noise, Printer, Reason};
use mir::unit::{Linkage, MonoItem, MonoItems, MonoQueries, mono_items, partition};
use query::Cx;
use types::generic_path;

use crate::items::{def_of, name_of};
use crate::partition::is_librarys;

/// The items whose definition is `wanted`, below those that asked for them. `vanished` holds
/// the items that LLVM left no code for.
pub fn mono_listing(
    cx: &Cx,
    wanted: &dyn Fn(DefId) -> bool,
    vanished: &HashSet<MonoItem>,
) -> Listing {
    let (found, reasons) = cx.explain::<mono_items>(());
    let mut out = Printer::default();
    Tree::new(cx, &found, wanted, vanished).print(&mut out, None);
    let mut listing = out.finish();
    attach_by_name(&mut listing, reasons);
    listing
}

/// Each unit, with those of its items whose definition is `wanted`.
pub fn units_listing(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Listing {
    let (plans, reasons) = cx.explain::<partition>(());
    let mut out = Printer::default();
    for plan in plans.iter() {
        out.heading("unit ").name(plan.name);
        out.comment(format_args!("  // {}", base::counted(plan.items.len(), "item")));
        if is_librarys(plan.name.as_str()) {
            out.comment(", named after one of the library's own modules");
        }
        out.newline();
        for &(item, linkage) in plan.items.iter().filter(|(item, _)| is_wanted(*item, wanted)) {
            out.noisy((!is_ours(cx, item)).then_some(Noise::Library), |out| {
                out.indented(|out| print_member(cx, out, item, linkage));
            });
        }
    }
    let mut listing = out.finish();
    attach_by_name(&mut listing, reasons);
    listing
}

fn print_member(cx: &Cx, out: &mut Printer, item: MonoItem, linkage: Linkage) {
    out.keyword(match linkage {
        Linkage::Internal => "internal ",
        Linkage::External => "external ",
        Linkage::Weak => "weak     ",
    });
    print_name(cx, out, item);
    out.comment(format_args!("  // {}", cx.symbol_name(item))).newline();
}

struct Tree<'a> {
    cx: &'a Cx,
    found: &'a MonoItems,
    /// The children of each item. The roots are those of `None`.
    asked_for: HashMap<Option<MonoItem>, Vec<MonoItem>>,
    shown: HashSet<MonoItem>,
    /// The user's items, and the library's that lead to one.
    ours: HashSet<MonoItem>,
    vanished: &'a HashSet<MonoItem>,
    wanted: &'a dyn Fn(DefId) -> bool,
}

impl<'a> Tree<'a> {
    fn new(
        cx: &'a Cx,
        found: &'a MonoItems,
        wanted: &'a dyn Fn(DefId) -> bool,
        vanished: &'a HashSet<MonoItem>,
    ) -> Tree<'a> {
        let has_inlined_wanted = |item| {
            let MonoItem::Function(instance) = item else { return false };
            cx.codegen_mir(instance).scopes.iter().any(|scope| wanted(scope.origin.node.owner))
        };
        let shown = with_askers(found, |item| is_wanted(item, wanted) || has_inlined_wanted(item));
        let ours = with_askers(found, |item| is_ours(cx, item));

        let mut asked_for: HashMap<Option<MonoItem>, Vec<MonoItem>> = HashMap::default();
        for (&item, collected) in &found.items {
            asked_for.entry(collected.asked_by.map(|(user, _)| user)).or_default().push(item);
        }
        // The user's own items come first, then those that lead to one, and then the rest.
        for items in asked_for.values_mut() {
            items.sort_by_key(|&item| (!is_ours(cx, item), !ours.contains(&item)));
        }
        Tree { cx, found, asked_for, shown, ours, vanished, wanted }
    }

    fn print(&self, out: &mut Printer, asker: Option<MonoItem>) {
        let items = self.asked_for.get(&asker).into_iter().flatten();
        for &item in items.filter(|item| self.shown.contains(item)) {
            out.noisy((!self.ours.contains(&item)).then_some(Noise::Library), |out| {
                self.print_line(out, item);
                out.indented(|out| {
                    self.print_inlined(out, item);
                    self.print(out, Some(item));
                });
            });
        }
    }

    /// The keyword links to the use that asked for the item, and the name to its definition.
    fn print_line(&self, out: &mut Printer, item: MonoItem) {
        let collected = &self.found.items[&item];
        let keyword = if matches!(item, MonoItem::Static(_)) { "static " } else { "fn " };
        match collected.asked_by {
            Some((_, origin)) => out.at(origin, |out| _ = out.keyword(keyword)),
            None => _ = out.keyword(keyword),
        }
        print_name(self.cx, out, item);
        let fate = if self.vanished.contains(&item) { ", inlined away by LLVM" } else { "" };
        out.comment(format_args!("  // size {}{fate}", collected.size)).newline();
    }

    /// A call that a MIR pass has inlined asks for no instance, and has left only a scope behind.
    fn print_inlined(&self, out: &mut Printer, item: MonoItem) {
        let MonoItem::Function(instance) = item else { return };
        let mut seen = HashSet::default();
        for scope in &self.cx.codegen_mir(instance).scopes {
            let Some(call) = scope.inlined_at else { continue };
            let def = scope.origin.node.owner;
            if (self.wanted)(def) && seen.insert(def) {
                out.noisy((!self.cx.is_local(def)).then_some(Noise::Library), |out| {
                    out.at(call, |out| _ = out.keyword("fn "));
                    let name = generic_path(self.cx, def);
                    out.at(scope.origin, |out| _ = out.link(Class::Name, name, def));
                    out.comment("  // inlined away in MIR").newline();
                });
            }
        }
    }
}

fn print_name(cx: &Cx, out: &mut Printer, item: MonoItem) {
    let name = name_of(cx, item);
    match def_of(item) {
        Some(def) => out.at(HirId::of_owner(def), |out| _ = out.link(Class::Name, name, def)),
        None => _ = out.name(name),
    }
}

fn is_ours(cx: &Cx, item: MonoItem) -> bool {
    def_of(item).is_some_and(|def| cx.is_local(def))
}

/// An item with no definition of its own counts as part of the library.
fn is_wanted(item: MonoItem, wanted: &dyn Fn(DefId) -> bool) -> bool {
    wanted(def_of(item).unwrap_or(DefId::library()))
}

/// The chosen items, those that asked for them, and so on up to the roots.
fn with_askers(found: &MonoItems, chosen: impl Fn(MonoItem) -> bool) -> HashSet<MonoItem> {
    let asker = |item: &MonoItem| Some(found.items[item].asked_by?.0);
    let chosen = found.items.keys().copied().filter(|&item| chosen(item));
    chosen.flat_map(|item| std::iter::successors(Some(item), asker)).collect()
}

/// All instances of a function share an anchor, so a reason goes by the name that it starts with.
fn attach_by_name(listing: &mut Listing, reasons: Vec<Reason>) {
    let mut lines_of: HashMap<String, Vec<usize>> = HashMap::default();
    for (number, line) in listing.lines.iter().enumerate() {
        for name in line.segments.iter().filter(|segment| segment.class == Class::Name) {
            lines_of.entry(name.text.clone()).or_default().push(number);
        }
    }
    for reason in reasons {
        let name = reason.sentence.split('`').nth(1).unwrap_or_default();
        for &number in lines_of.get(name).into_iter().flatten() {
            // Two instances may print alike. In the tree, each line shows the use that asked for it.
            let line = &mut listing.lines[number];
            let is_for_another = line.depth > 0
                && line.segments[0].anchor.is_some_and(|anchor| anchor != reason.anchor);
            if !is_for_another && !line.reasons.contains(&reason) {
                line.reasons.push(reason.clone());
            }
        }
    }
}
