//! Which addresses a business may have us connect to.

use std::net::IpAddr;

use ipnet::IpNet;

/// IANA's special-purpose ranges, and those of IPv6's that stand for an IPv4 address.
const NOT_PUBLIC: [&str; 18] = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "100.64.0.0/10",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.0.0.0/24",
    "192.0.2.0/24",
    "192.168.0.0/16",
    "198.18.0.0/15",
    "198.51.100.0/24",
    "203.0.113.0/24",
    "224.0.0.0/3",
    "::/3",
    "2001::/23",
    "2002::/16",
    "4000::/2",
    "8000::/1",
];

/// Where a connection may lead.
#[derive(Clone, Debug)]
pub enum Network {
    /// For an address in the server's own settings.
    Any,
    /// The internet, and these private ranges that the host allows.
    PublicAnd(Vec<IpNet>),
}

impl Network {
    pub(crate) fn allows(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        let is_special = |range: &str| range.parse().is_ok_and(|range: IpNet| range.contains(&address));
        match self {
            Self::Any => true,
            Self::PublicAnd(allowed) => {
                !NOT_PUBLIC.into_iter().any(is_special) || allowed.iter().any(|range| range.contains(&address))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_public_addresses_and_the_hosts_ranges_are_allowed() {
        assert!(NOT_PUBLIC.iter().all(|range| range.parse::<IpNet>().is_ok()));
        let network = Network::PublicAnd(vec!["10.1.0.0/16".parse().unwrap()]);
        let allows = |address: &str| network.allows(address.parse().unwrap());
        for address in ["1.2.3.4", "172.32.0.1", "2404:1::1", "::ffff:1.2.3.4", "10.1.2.3", "::ffff:10.1.2.3"] {
            assert!(allows(address), "{address}");
        }
        for address in ["127.0.0.1", "0.0.0.0", "10.2.0.1", "172.31.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1"] {
            assert!(!allows(address) && !allows(&format!("::ffff:{address}")), "{address}");
        }
        for address in ["::", "::1", "fd00::1", "fe80::1", "64:ff9b::a00:1", "2002:a00:1::", "255.255.255.255"] {
            assert!(!allows(address), "{address}");
        }
    }
}
