//! Reading an address from text, by splitting it at its separators.

use super::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use crate::error::Error;
use crate::fmt;
use crate::str::FromStr;

/// Digits and nothing else: `from_str_radix` alone would allow a sign.
fn number(text: &str, radix: u32) -> Option<u32> {
    if text.starts_with('+') { None } else { u32::from_str_radix(text, radix).ok() }
}

/// A leading zero is refused, because C would read the number as octal.
fn octet(text: &str) -> Option<u8> {
    if text.len() > 1 && text.starts_with('0') { None } else { number(text, 10)?.try_into().ok() }
}

fn segment(text: &str) -> Option<u16> {
    if text.len() > 4 { None } else { Some(number(text, 16)? as u16) }
}

#[inline]
fn ipv4(text: &str) -> Option<Ipv4Addr> {
    let octets: Vec<u8> = text.split('.').map(octet).collect::<Option<_>>()?;
    Some(Ipv4Addr::from_octets(octets.try_into().ok()?))
}

/// Groups between colons. At the end of an address, `a.b.c.d` may stand for the last two.
#[inline]
fn segments(text: &str, ends_address: bool) -> Option<Vec<u16>> {
    let (mut segments, mut pieces) = (Vec::new(), text.split(':'));
    if text.is_empty() {
        return Some(segments);
    }
    let last = pieces.next_back()?;
    for piece in pieces {
        segments.push(segment(piece)?);
    }
    match ipv4(last).map(Ipv4Addr::to_bits) {
        Some(bits) if ends_address => segments.extend([(bits >> 16) as u16, bits as u16]),
        _ => segments.push(segment(last)?),
    }
    Some(segments)
}

#[inline]
fn ipv6(text: &str) -> Option<Ipv6Addr> {
    let Some((head, tail)) = text.split_once("::") else {
        return Some(Ipv6Addr::from_segments(segments(text, true)?.try_into().ok()?));
    };
    let (head, tail) = (segments(head, false)?, segments(tail, true)?);
    // `::` stands for at least one group of zeros.
    if head.len() + tail.len() >= 8 {
        return None;
    }
    let mut all = [0; 8];
    all[..head.len()].copy_from_slice(&head);
    all[8 - tail.len()..].copy_from_slice(&tail);
    Some(Ipv6Addr::from_segments(all))
}

#[inline]
fn ip(text: &str) -> Option<IpAddr> {
    ipv4(text).map(IpAddr::V4).or_else(|| ipv6(text).map(IpAddr::V6))
}

#[inline]
fn split_port(text: &str) -> Option<(&str, u16)> {
    let (host, port) = text.rsplit_once(':')?;
    Some((host, number(port, 10)?.try_into().ok()?))
}

#[inline]
fn socket_v4(text: &str) -> Option<SocketAddrV4> {
    let (host, port) = split_port(text)?;
    Some(SocketAddrV4::new(ipv4(host)?, port))
}

#[inline]
fn socket_v6(text: &str) -> Option<SocketAddrV6> {
    let (host, port) = split_port(text)?;
    let host = host.strip_prefix('[')?.strip_suffix(']')?;
    let (address, scope) = host.split_once('%').unwrap_or((host, "0"));
    Some(SocketAddrV6::new(ipv6(address)?, port, 0, number(scope, 10)?))
}

#[inline]
fn socket(text: &str) -> Option<SocketAddr> {
    socket_v4(text).map(SocketAddr::V4).or_else(|| socket_v6(text).map(SocketAddr::V6))
}

/// The text was not an address of the kind that was wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddrParseError(Wanted);

impl Error for AddrParseError {}

macro_rules! parsers {
    ($($Address:ident $parse:ident $Wanted:ident $name:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        enum Wanted {
            $($Wanted,)*
        }

        impl fmt::Display for AddrParseError {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self.0 {
                    $(Wanted::$Wanted => concat!("invalid ", $name, " address syntax"),)*
                })
            }
        }

        $(impl FromStr for $Address {
            type Err = AddrParseError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, AddrParseError> {
                $parse(text).ok_or(AddrParseError(Wanted::$Wanted))
            }
        })*
    };
}

parsers! {
    IpAddr ip Ip "IP",
    Ipv4Addr ipv4 Ipv4 "IPv4",
    Ipv6Addr ipv6 Ipv6 "IPv6",
    SocketAddr socket Socket "socket",
    SocketAddrV4 socket_v4 SocketV4 "IPv4 socket",
    SocketAddrV6 socket_v6 SocketV6 "IPv6 socket",
}
