//! File names in a font, and on a keyboard, that have only ASCII.

use alloc::{format, string::String};

/// Small letters, each followed by how it is written in ASCII.
const SPELLINGS: &str = "àa áa âa ãa äa åa ąa ăa æae çc ćc čc ďd ðd èe ée êe ëe ęe ěe ğg ìi íi îi \
    ïi ıi łl ñn ńn ňn òo óo ôo õo öo øo őo œoe řr śs şs šs ßss ťt þth ùu úu ûu üu ůu űu ýy ÿy źz żz \
    žz аa бb вv гg дd еe ёyo жzh зz иi іi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch \
    ъ' ыy ь' эe юyu яya ’' –- —-";

/// Latin letters lose their accents, Cyrillic is transliterated, and the rest show their numbers.
pub(crate) fn legible(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        if matches!(letter, ' '..='~') {
            text.push(letter);
            continue;
        }
        let small = letter.to_lowercase().next().unwrap_or(letter);
        match SPELLINGS.split(' ').find_map(|entry| entry.strip_prefix(small)) {
            Some(plain) if small == letter => text += plain,
            Some(plain) => text += &plain.to_ascii_uppercase(),
            None => text += &format!("<{:X}>", u32::from(letter)),
        }
    }
    text
}

/// Cuts the middle out of ASCII text, since versions of a file mostly differ at the end.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    if text.len() <= columns {
        return text.into();
    }
    let head = (columns - 3) / 2;
    format!("{}...{}", &text[..head], &text[text.len() - (columns - 3 - head)..])
}
