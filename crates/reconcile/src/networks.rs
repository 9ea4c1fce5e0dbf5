//! Gives each blockchain network one name, so that they can be compared.

use crate::normalise::{Text, non_blank, trim};

/// In lower case. A CAIP-2 id, or another name that is in use, becomes the usual name.
pub fn network(text: &str) -> Option<Text> {
    let text = non_blank(trim(text))?;
    let is_lower = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    let name: Text = if is_lower { text.into() } else { text.to_lowercase().into() };
    let usual = match name.strip_prefix("eip155:") {
        Some(chain_id) => chain_id.parse().ok().and_then(evm_chain),
        None => other_name(&name),
    };
    Some(usual.map_or(name, Text::const_new))
}

fn evm_chain(id: u64) -> Option<&'static str> {
    Some(match id {
        1 => "ethereum",
        10 => "optimism",
        56 => "bsc",
        97 => "bsc-testnet",
        100 => "gnosis",
        130 => "unichain",
        137 => "polygon",
        146 => "sonic",
        196 => "xlayer",
        324 => "zksync",
        480 => "worldchain",
        1328 => "sei-testnet",
        1329 => "sei",
        1514 => "story",
        2741 => "abstract",
        3338 => "peaq",
        4689 => "iotex",
        5000 => "mantle",
        8453 => "base",
        11124 => "abstract-testnet",
        41923 => "educhain",
        42161 => "arbitrum",
        42220 => "celo",
        43113 => "avalanche-fuji",
        43114 => "avalanche",
        59144 => "linea",
        80002 => "polygon-amoy",
        84532 => "base-sepolia",
        421_614 => "arbitrum-sepolia",
        534_352 => "scroll",
        11_155_111 => "sepolia",
        11_155_420 => "optimism-sepolia",
        _ => return None,
    })
}

/// Solana's and Bitcoin's ids are the start of the hash of their first block.
fn other_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "solana:5eykt4usfv8p8njdtrepy1vzqkqzkvdp" | "solana:mainnet" | "solana-mainnet" | "solana-mainnet-beta" => {
            "solana"
        }
        "solana:etwtrabzayq6imfeykouru166vu2xqa1" | "solana:devnet" => "solana-devnet",
        "solana:4uhcvjyu9pjkvqys88urdiswhxscky3z" | "solana:testnet" => "solana-testnet",
        "bip122:000000000019d6689c085ae165831e93" => "bitcoin",
        "ethereum-mainnet" => "ethereum",
        "ethereum-sepolia" => "sepolia",
        "base-mainnet" => "base",
        "optimism-mainnet" | "op-mainnet" => "optimism",
        "arbitrum-one" | "arbitrum-mainnet" => "arbitrum",
        "polygon-mainnet" | "polygon-pos" | "matic" => "polygon",
        "avalanche-mainnet" | "avalanche-c-chain" => "avalanche",
        _ => return None,
    })
}
