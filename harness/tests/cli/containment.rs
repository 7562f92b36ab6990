use crate::running::obeying;

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn a_solution_stays_in_its_folder_and_off_the_network_unless_told_otherwise() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let place = obeying(&[
        "udp",
        "threads 400",
        &format!("connect {}", server.local_addr().unwrap().port()),
    ]);
    let precious = place.root.join("precious");
    place
        .write("precious", "mine")
        .case("write", format!("write {}", precious.display()), "ok")
        .case("chmod", format!("chmod {}", precious.display()), "ok");
    let ran =
        place.case("few-threads", "threads 50", "ok").case("null", "write /dev/null", "ok").check();
    if ran.is_uncontained {
        return crate::support::skip("this system lacks containment");
    }
    let ran = ["udp", "threads", "connect", "write", "chmod"]
        .iter()
        .fold(ran, |ran, name| ran.gives(name, "RE", ""));
    ran.gives("few-threads", "AC", "").gives("null", "AC", "");
    assert_eq!(place.read("precious"), "mine");
    place.run("check p --no-sandbox").exits(0);
    assert_eq!(place.read("precious"), "x");
}

#[test]
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
fn a_system_without_containment_says_so_once_and_goes_on() {
    let place = obeying(&["fine"]);
    assert!(place.run("check p").exits(0).is_uncontained);
    assert!(!place.run("check p").exits(0).never_says("warning").is_uncontained);
}
