//! A game that differs is refused by name.

use sector0_level::{CRC_32, Compatibility};
use sector0_net::{Address, FileSum, Guest, Host, MAX_FILES, Terms};

use crate::network::{Faults, Plug, network, terms};

fn files(list: &[(&str, u32)]) -> Vec<FileSum> {
    list.iter().map(|&(name, sum)| FileSum { name: name.into(), sum }).collect()
}

#[test]
fn each_difference_is_named_and_a_renamed_copy_is_none() {
    let hosts = Terms { files: files(&[("A.WAD", 1), ("B.WAD", 2), ("C.DEH", 3)]), ..terms() };
    let refusal =
        |own: &[_], rules| hosts.compare(&files(own), rules).err().map(|it| it.to_string());
    let [a, b, c] = [("a.wad", 1), ("b.wad", 2), ("c.deh", 3)];
    assert_eq!(refusal(&[("other.wad", 1), b, c], None), None);
    for (own, rules, words) in [
        (&[a, c][..], None, "the host has B.WAD, which is not loaded here"),
        (&[a, ("b.wad", 9), c], None, "B.WAD is not the same as the host's"),
        (&[a, b, c, ("d.wad", 4)], None, "d.wad is loaded here, but not by the host"),
        (&[a, c, b], None, "the host has B.WAD at another place among its files"),
        (
            &[a, b, c],
            Some(Compatibility::Boom),
            "the host's rules are set to auto, and those here to boom",
        ),
    ] {
        assert_eq!(refusal(own, rules).unwrap(), words);
    }
}

/// What a guest makes of a host's offer, once `change` has been at its bytes.
fn offered(terms: Terms, change: impl Fn(&mut [u8])) -> Result<Terms, String> {
    let network = network(Faults::default(), 0);
    let (mut link, mut guest) = (Plug::new(&network, 1), Guest::new(Address::EVERYONE));
    guest.poll(&mut link, 0);
    Host::new(1, terms, 0, 2).poll(&mut Plug::new(&network, 0), 0);
    {
        let mut wires = network.borrow_mut();
        let (body, sum) = wires.in_flight[0].bytes.split_last_chunk_mut().unwrap();
        change(body);
        *sum = CRC_32.checksum(body).to_le_bytes();
    }
    guest.poll(&mut link, 1);
    guest.offers().next().unwrap().terms.clone().map_err(|it| it.to_string())
}

#[test]
fn the_longest_terms_fit_in_an_offer_and_another_version_is_named() {
    let file = FileSum { name: "N".repeat(FileSum::NAME_BYTES), sum: u32::MAX };
    let longest =
        Terms { files: vec![file; MAX_FILES], map: "M".repeat(64), seed: u32::MAX, ..terms() };
    assert_eq!(offered(longest.clone(), |_| ()), Ok(longest));
    // The major number follows the kind of packet and the game's id.
    let refusal = offered(terms(), |body| body[5] = 9).unwrap_err();
    assert!(
        refusal.starts_with("the host runs version 9.") && refusal.contains("this is version 0."),
        "{refusal}"
    );
}
