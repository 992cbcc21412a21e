//! Text tools: a table from comma-separated rows, word wrapping and a line diff.
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Write};
#[derive(Debug, Clone, Copy, PartialEq)]
struct Sale<'a> {
    region: &'a str,
    item: &'a str,
    count: u32,
    price: f64,
}
fn sale(line: &str) -> Result<Sale<'_>, Box<dyn std::error::Error + Send + Sync>> {
    let [region, item, count, price] = line.splitn(4, ',').map(str::trim).collect::<Vec<_>>()[..]
    else {
        return Err(format!("too few fields in {line:?}").into());
    };
    Ok(Sale { region, item, count: count.parse()?, price: price.trim_start_matches('$').parse()? })
}
trait IteratorExt: Iterator + Sized {
    fn grouped<K: Ord>(
        self,
        mut key: impl FnMut(&Self::Item) -> K,
    ) -> BTreeMap<K, Vec<Self::Item>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.for_each(|x| groups.entry(key(&x)).or_default().push(x));
        groups
    }
    fn unique(self) -> impl Iterator<Item = Self::Item>
    where
        Self::Item: std::hash::Hash + Eq + Clone,
    {
        let mut seen = HashSet::new();
        self.filter(move |x| seen.insert(x.clone()))
    }
    fn joined(mut self, between: &str) -> String
    where
        Self: Iterator<Item: fmt::Display>,
    {
        let first = self.next().map(|x| x.to_string()).unwrap_or_default();
        self.fold(first, |mut s, x| {
            let _ = write!(s, "{between}{x}");
            s
        })
    }
}
impl<I: Iterator> IteratorExt for I {}
fn title(word: &str) -> String {
    let mut chars = word.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
struct Wrap<'a> {
    rest: &'a str,
    width: usize,
}
impl<'a> Iterator for Wrap<'a> {
    type Item = &'a str;
    fn next(&mut self) -> Option<&'a str> {
        let rest = Some(self.rest.trim()).filter(|r| !r.is_empty())?;
        let end = rest
            .char_indices()
            .nth(self.width)
            .and_then(|(i, c)| rest[..i + c.len_utf8()].rfind(char::is_whitespace))
            .unwrap_or(rest.len());
        let line;
        (line, self.rest) = rest.split_at(end);
        Some(line)
    }
}
#[derive(Debug, PartialEq)]
enum Edit<T> {
    Keep(T),
    Remove(T),
    Insert(T),
}
fn diff<'a, T: PartialEq>(mut old: &'a [T], mut new: &'a [T]) -> Vec<Edit<&'a T>> {
    let mut common = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, a) in old.iter().rev().enumerate() {
        for (j, b) in new.iter().rev().enumerate() {
            common[i + 1][j + 1] = if a == b {
                common[i][j] + 1
            } else {
                std::cmp::max(common[i][j + 1], common[i + 1][j])
            };
        }
    }
    std::iter::from_fn(|| {
        Some(match (old, new) {
            ([a, x @ ..], [b, y @ ..]) if a == b => {
                (old, new) = (x, y);
                Edit::Keep(a)
            }
            ([a, x @ ..], _) if common[x.len()][new.len()] == common[old.len()][new.len()] => {
                old = x;
                Edit::Remove(a)
            }
            (_, [b, y @ ..]) => {
                new = y;
                Edit::Insert(b)
            }
            _ => None?,
        })
    })
    .collect()
}
const DATA: &str = "\
north, tea, 3, $2.50
süd, coffee, 10, $3.125
north, cake, x, $1
north, tea, 1, 2.75
west
north, jam, 2, 1e1";
fn main() {
    let (good, bad): (Vec<_>, Vec<_>) = DATA.lines().map(sale).partition(Result::is_ok);
    for (region, sales) in good.into_iter().flatten().grouped(|s| s.region) {
        let (counts, totals): (Vec<u32>, Vec<f64>) =
            sales.iter().map(|s| (s.count, s.price * s.count as f64)).unzip();
        println!(
            "{:<7}|{:^12}|{:>3}|{:*>8.2}",
            title(region),
            sales.iter().map(|s| s.item).unique().joined("+"),
            counts.iter().sum::<u32>(),
            totals.iter().sum::<f64>()
        );
    }
    let complaint = bad.into_iter().filter_map(Result::err).joined("; ");
    let [narrow, wide] = [20, 22].map(|width| Wrap { rest: &complaint, width }.collect::<Vec<_>>());
    diff(&narrow, &wide).iter().for_each(|edit| println!("{edit:?}"));
}
#[cfg(test)]
mod tests {
    use super::{Edit::*, *};
    #[test]
    fn a_changed_item_is_removed_then_inserted() {
        assert_eq!(diff(&[1, 2], &[1, 3]), [Keep(&1), Remove(&2), Insert(&3)]);
    }
}
