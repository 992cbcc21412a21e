//@ not-interpreted: the interpreter has no sockets
//! Every socket here talks to another of this program's, on the loopback interface or at a path.

use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs, UdpSocket};
use std::os::fd::{FromRawFd, IntoRawFd, OwnedFd};
use std::os::linux::net::{SocketAddrExt, TcpStreamExt};
use std::os::unix::net::{self as unix, UnixDatagram, UnixListener, UnixStream};
use std::time::Duration;
use std::{env, fs, process, thread};

fn failure<T>(result: io::Result<T>) -> String {
    result.map_or_else(|error| format!("{:?}: {error}", error.kind()), |_| "no failure".into())
}

fn addresses() -> io::Result<()> {
    for text in ["127.0.0.1:80", "[::1]:443"] {
        println!("{:?}", Vec::from_iter(text.to_socket_addrs()?));
    }
    println!("{:?}", Vec::from_iter(("::1", 7).to_socket_addrs()?));
    println!("{:?}", Vec::from_iter((Ipv4Addr::LOCALHOST, 8).to_socket_addrs()?));
    // The system reads this short form itself, and asks no server.
    println!("{:?}", Vec::from_iter("127.1:9".to_socket_addrs()?));

    println!("{}", failure("127.0.0.1".to_socket_addrs()));
    println!("{}", failure("127.0.0.1:65536".to_socket_addrs()));
    println!("{}", failure(TcpListener::bind(&[] as &[SocketAddr])));
    Ok(())
}

fn tcp_conversation() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    println!("{}", failure(TcpListener::bind(address)));
    let server = thread::spawn(move || -> io::Result<SocketAddr> {
        let mut stream = listener.incoming().next().expect("it never ends")?;
        let request = io::read_to_string(&stream)?;
        stream.write_all(request.to_uppercase().as_bytes())?;
        stream.peer_addr()
    });

    let mut client = TcpStream::connect(address)?;
    let count = client.write_vectored(&[IoSlice::new(b"two "), IoSlice::new(b"parts")])?;
    client.shutdown(Shutdown::Write)?;
    let mut first = [0];
    client.peek(&mut first)?;
    println!("{count} {first:?} {}", io::read_to_string(client.try_clone()?)?);
    println!("{}", server.join().unwrap()? == client.local_addr()?);
    println!("{}", failure(client.write(b"late")));
    Ok(())
}

fn tcp_settings() -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    listener.set_nonblocking(true)?;
    println!("{}", failure(listener.accept()));
    println!("{}", failure(TcpStream::connect_timeout(&address, Duration::ZERO)));

    let stream = TcpStream::connect_timeout(&address, Duration::from_secs(60))?;
    let mut stream = unsafe { TcpStream::from_raw_fd(OwnedFd::from(stream).into_raw_fd()) };
    stream.set_nodelay(true)?;
    stream.set_ttl(9)?;
    stream.set_quickack(false)?;
    println!("{}", stream.quickack()?);
    stream.set_read_timeout(Some(Duration::from_millis(20)))?;
    println!("{} {} {:?}", stream.nodelay()?, stream.ttl()?, stream.take_error()?);
    println!("{:?} {:?}", stream.read_timeout()?, stream.write_timeout()?);
    println!("{}", stream.read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock));
    Ok(())
}

fn udp() -> io::Result<()> {
    let sender = UdpSocket::bind("127.0.0.1:0")?;
    let receiver = UdpSocket::bind("127.0.0.1:0")?;
    println!("{}", failure(sender.peer_addr()));

    sender.send_to(b"too long", receiver.local_addr()?)?;
    let mut buffer = [0; 4];
    let (count, from) = receiver.peek_from(&mut buffer)?;
    println!("{count} {}", from == sender.local_addr()?);
    println!("{} {buffer:?}", receiver.recv_from(&mut buffer)?.0);

    receiver.connect(from)?;
    receiver.send(b"ok")?;
    println!("{} {buffer:?}", sender.recv(&mut buffer)?);

    sender.set_multicast_ttl_v4(3)?;
    sender.set_multicast_loop_v4(false)?;
    println!("{} {}", sender.multicast_ttl_v4()?, sender.multicast_loop_v4()?);
    Ok(())
}

fn unix_streams() -> io::Result<()> {
    let path = env::temp_dir().join(format!("sockets-{}", process::id()));
    let listener = UnixListener::bind(&path)?;
    UnixStream::connect(&path)?.write_all(b"by path")?;
    fs::remove_file(&path)?;
    let (stream, peer) = listener.accept()?;
    println!("{} {peer:?}", io::read_to_string(stream)?);
    println!("{}", listener.local_addr()?.as_pathname() == Some(&*path));

    let (mut near, far) = UnixStream::pair()?;
    drop(far);
    println!("{}", failure(near.write(b"gone")));
    println!("{}", failure(unix::SocketAddr::from_pathname("x".repeat(108))));
    println!("{:?}", unix::SocketAddr::from_pathname("a/b")?);
    println!("{:?}", unix::SocketAddr::from_abstract_name("c")?);
    Ok(())
}

fn unix_messages() -> io::Result<()> {
    let name = format!("sockets-{}", process::id());
    let address = unix::SocketAddr::from_abstract_name(&name)?;
    let receiver = UnixDatagram::bind_addr(&address)?;
    println!("{}", receiver.local_addr()?.as_abstract_name() == Some(name.as_bytes()));

    UnixDatagram::unbound()?.send_to_addr(b"abc", &address)?;
    let (count, sender) = receiver.recv_from(&mut [0; 8])?;
    println!("{count} {}", sender.is_unnamed());
    Ok(())
}

fn main() -> io::Result<()> {
    addresses()?;
    tcp_conversation()?;
    tcp_settings()?;
    udp()?;
    unix_streams()?;
    unix_messages()
}
