use std::future::ready;

async fn send(packet: [u8; 16]) -> u8 {
    ready(()).await;
    packet[0]
}

async fn twice() {
    send([1; 16]).await;
    send([2; 16]).await;
}

fn main() {
    println!("{} {}", size_of_val(&send([0; 16])), size_of_val(&twice()));
}
