//! The files in `deploy/`.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use super::repository_file;
use crate::harness::{Server, Service, wait_for};

#[test]
fn the_settings_of_the_image_and_of_the_package_suit_postgres() {
    let postgres = Service::start("postgres");
    let image = repository_file("deploy/Dockerfile");
    let flags = [
        "--database",
        &postgres.url(),
        "--listen=127.0.0.1:0",
        "--data=data",
    ];
    let mut server = Server::on_file(&flags);
    let image = &*image.leak();
    let variables = image.lines().filter_map(|line| line.strip_prefix("ENV "));
    let variables = variables.flat_map(|line| line.split(' '));
    (server.variables).extend(variables.map(|it| it.split_once('=').unwrap()));
    let settings = repository_file("deploy/paizhuo.toml");
    fs::write(server.path("paizhuo.toml"), settings).unwrap();
    server.restart_with("--config=paizhuo.toml");
    server.guest();
    assert!(image.contains("COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/"));
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn nginx_answers_over_ipv6_and_logs_no_invite() {
    let mut server = Server::start_on_file();
    let port = TcpListener::bind("[::1]:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let site = repository_file("deploy/nginx.conf")
        .replace(
            "listen 80;",
            &format!("listen unix:{};", server.path("v4").display()),
        )
        .replace("listen [::]:80;", &format!("listen [::1]:{port};"))
        .replace("http://127.0.0.1:8080", &server.url);
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders
        .map(|kind| format!("{kind}_temp_path temporary;"))
        .concat();
    let whole = format!(
        "daemon off; master_process off; pid nginx.pid; error_log nginx.log; events {{}}\n\
         http {{ access_log nginx.log; {folders}\n{site} }}"
    );
    fs::write(server.path("nginx.conf"), whole).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin");
    nginx
        .arg("-p")
        .arg(server.path(""))
        .args(["-c", "nginx.conf", "-e", "nginx.log"]);
    let _nginx = Running(nginx.spawn().unwrap());
    let status = |path: &str, header: &str| {
        let mut stream = wait_for("nginx", || TcpStream::connect(("::1", port)).ok());
        let request = format!(
            "GET {path}?invite=SECRET HTTP/1.0\r\nHost: cards.example.org\r\n\
             Referer: http://cards.example.org/?invite=SECRET\r\n{header}\r\n"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut start = [0; "HTTP/1.1 200".len()];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into_owned()
    };
    assert_eq!(status("/healthz", ""), "200");
    assert_eq!(status("/", "Content-Length: 99999999\r\n"), "413");
    assert_eq!(status("/", "Content-Length: none\r\n"), "400");
    server.kill();
    assert_eq!(status("/", ""), "502");
    // One process takes them in turn, so by now it has logged the others.
    status("/", "");
    let log = fs::read_to_string(server.path("nginx.log")).unwrap();
    assert!(!log.contains("SECRET"), "{log}");
}

/// A program that does the server's two look-ups, on a machine that would have a module do them.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_static_binary_loads_no_nss_module_or_is_not_packaged() {
    const MODULE: &str = "__attribute__((constructor)) void load(void) { __builtin_trap(); }";
    const PROGRAM: &str = r#"
        #include <netdb.h>
        #include <nss.h>
        #include <pwd.h>
        __attribute__((constructor(101))) void nsswitch_conf(void) {
            __nss_configure_lookup("hosts", "foreign files");
            __nss_configure_lookup("passwd", "foreign files");
        }
        int main(void) {
            struct addrinfo *found;
            return getaddrinfo("localhost", 0, 0, &found) || !getpwuid(0);
        }"#;
    let folder = tempfile::tempdir().unwrap();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let run = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, root]).current_dir(&folder);
        shell.output().unwrap()
    };
    fs::write(folder.path().join("module.c"), MODULE).unwrap();
    fs::write(folder.path().join("program.c"), PROGRAM).unwrap();
    let built = run(
        "cc -shared -fPIC module.c -o libnss_foreign.so.2 && cc -static program.c -o plain \
         && cc -static program.c \"$0/deploy/static_nss.c\" -o closed",
    );
    assert!(built.status.success(), "{built:?}");
    for (program, is_safe) in [("plain", false), ("closed", true)] {
        let ran = run(&format!("ulimit -c 0; LD_LIBRARY_PATH=. ./{program}"));
        assert_eq!(ran.status.success(), is_safe, "{ran:?}");
    }
    let refused = run("\"$0/scripts/package\" --binary plain --out .");
    let cause = String::from_utf8_lossy(&refused.stderr);
    assert!(
        !refused.status.success() && cause.contains("NSS"),
        "{cause}"
    );
}
