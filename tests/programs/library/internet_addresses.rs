//! Addresses are parsed, classified and printed as Rust's are.

use std::fmt::Debug;
use std::net::*;
use std::str::FromStr;

fn parse<A: FromStr<Err = AddrParseError> + Debug>(texts: &str) {
    for text in texts.split(' ') {
        match text.parse::<A>() {
            Ok(address) => println!("{text} is {address:?}"),
            Err(error) => println!("{text}: {error}, {error:?}"),
        }
    }
}

fn parsing() {
    parse::<Ipv4Addr>(
        "0.0.0.0 255.255.255.255 256.0.0.1 1.2.3 1.2.3.4.5 01.2.3.4 1..3.4 +1.2.3.4 ",
    );
    parse::<Ipv6Addr>(":: ::1 1:: ::: 1::2::3 :1 1: 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7 1:2:3:4:5:6:7::");
    parse::<Ipv6Addr>("1:2:3:4::5:6:7:8 00001:: 0AbC::+1 ::FFFF:1.2.3.4 ::1.2.3.4 1.2.3.4::");
    parse::<Ipv6Addr>("1:2:3:4:5:6:7.7.7.7 1:2:3:4:5:6:7:7.7.7.7 ::1.2.3.4:5 1.2.3.4 :::1");
    parse::<IpAddr>("9.8.7.6 a::b host");
    parse::<SocketAddrV4>("1.2.3.4:00080 1.2.3.4:65536 1.2.3.4: 1.2.3.4:+1 1.2.3.4");
    parse::<SocketAddrV6>("[::1]:1 [::1%7]:1 [::1%]:1 ::1:1 [::1] [1.2.3.4]:1");
    parse::<SocketAddr>("1.2.3.4:5 [fe80::%0]:5 :5");
}

/// Every pattern of zero and other groups is printed, and read back.
fn runs_of_zeros() {
    let mut all = String::new();
    for pattern in 0..=255u16 {
        let address =
            Ipv6Addr::from(std::array::from_fn::<u16, 8, _>(|at| (pattern >> at & 1) * 10));
        assert_eq!(address.to_string().parse(), Ok(address));
        all += &format!("{address} ");
        if pattern % 32 == 31 {
            println!("{}", std::mem::take(&mut all).trim_end());
        }
    }
}

fn classes() {
    for text in
        "10.1.1.1 172.15.0.1 172.31.0.1 127.9.9.9 169.254.0.1 239.0.0.1 203.0.113.5".split(' ')
    {
        let ip: Ipv4Addr = text.parse().unwrap();
        let facts = [
            ip.is_private(),
            ip.is_loopback(),
            ip.is_link_local(),
            ip.is_multicast(),
            ip.is_documentation(),
        ];
        println!("{ip:>15} {:?} {}", facts.map(u8::from), ip.to_ipv6_compatible());
    }
    for text in "::1 fd00::1 febf::1 fec0::1 ff02::1 ::ffff:7f00:1".split(' ') {
        let ip: Ipv6Addr = text.parse().unwrap();
        let facts =
            [ip.is_loopback(), ip.is_unique_local(), ip.is_unicast_link_local(), ip.is_multicast()];
        println!("{ip:-<18} {:?} {:?} {}", facts.map(u8::from), ip.to_ipv4(), ip.to_canonical());
    }
}

fn as_values() {
    const MASK: Ipv4Addr = Ipv4Addr::from_bits(!0 << 12);
    let host = Ipv4Addr::new(192, 168, 77, 9);
    println!("{} {} {:x}", host & MASK, host | !MASK, u32::from(host));
    println!("{:x?} {:?}", host.to_ipv6_mapped().segments(), host.octets());
    let mut all = [IpAddr::from(Ipv6Addr::UNSPECIFIED), host.into(), [9, 255, 0, 0].into()];
    all.sort();
    println!("{all:?} {} {}", all[1] == host, Ipv4Addr::BROADCAST < all[2]);

    let mut socket = SocketAddr::from(SocketAddrV6::new(Ipv6Addr::LOCALHOST, 1, 2, 3));
    socket.set_ip(Ipv6Addr::UNSPECIFIED.into());
    socket.set_port(443);
    println!("{socket} {}", socket.is_ipv6());
    socket.set_ip(host.into());
    println!("{socket:^21} {}", socket == SocketAddr::from(([192, 168, 77, 9], 443)));
}

fn main() {
    parsing();
    runs_of_zeros();
    classes();
    as_values();
}
