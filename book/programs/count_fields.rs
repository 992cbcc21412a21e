use proc_macro::{TokenStream, TokenTree};

#[proc_macro_derive(CountFields)]
pub fn count_fields(item: TokenStream) -> TokenStream {
    let trees: Vec<TokenTree> = item.into_iter().collect();
    let [.., name, TokenTree::Group(body)] = &trees[..] else { panic!("no fields in braces") };

    let count = body.stream().into_iter().filter(|tree| tree.to_string() == ":").count();
    format!("impl {name} {{ const FIELDS: usize = {count}; }}").parse().unwrap()
}
