use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stop<T> {
    stop_name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    platform: Option<u8>,
    fares: Vec<T>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Fare {
    Free,
    Paid { euros: f64 },
    /// Only the derive builds this, which must be enough to keep it from being called dead.
    Pass,
}

fn main() {
    let fares = vec![Fare::Free, Fare::Paid { euros: 2.35 }];
    let stop = Stop { stop_name: "Alba".to_owned(), platform: None, fares };
    let text = serde_json::to_string(&stop).unwrap();
    println!("{text} {}", serde_json::from_str::<Stop<Fare>>(&text).unwrap() == stop);
    println!("{}", serde_json::from_str::<Stop<Fare>>("{\n}").unwrap_err());
}
