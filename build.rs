//! Copies the icons and the heading font that the window uses out of their crates, so that the rest
//! of those crates stays out of the binary.

fn main() -> std::io::Result<()> {
    // `include_dir!` cannot tell cargo what it embeds.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    #[cfg(feature = "client")]
    art::write_all()?;
    Ok(())
}

#[cfg(feature = "client")]
mod art {
    use std::collections::BTreeMap;
    use std::path::PathBuf;
    use std::{env, fs, io};

    use dioxus_core::{TemplateAttribute, TemplateNode};
    use dioxus_icons_game::IconShape;

    macro_rules! icons {
        ($($artist:ident :: $name:ident,)*) => {
            [$((kebab_case(stringify!($name)), outline(dioxus_icons_game::$artist::$name))),*]
        };
    }

    pub fn write_all() -> io::Result<()> {
        let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
        let sorted: Vec<_> = BTreeMap::from(include!("assets/icons.rs"))
            .into_iter()
            .collect();
        fs::write(out.join("icons.rs"), format!("&{sorted:?}"))?;
        fs::write(out.join("serif.otf"), font(b"LibertinusSerif-Regular"))
    }

    /// The SVG path of an icon. Its first path is a black square and its second the silhouette.
    fn outline(icon: impl IconShape) -> &'static str {
        let picture = icon.child_elements().expect("an icon renders");
        let TemplateNode::Element { attrs, .. } = picture.template.roots[1] else {
            panic!("an icon is made of paths");
        };
        let path = attrs.iter().find_map(|attribute| match *attribute {
            TemplateAttribute::Static {
                name: "d", value, ..
            } => Some(value),
            _ => None,
        });
        path.expect("a path has a shape")
    }

    fn kebab_case(name: &str) -> String {
        let mut kebab = String::new();
        for letter in name.chars() {
            if letter.is_ascii_uppercase() && !kebab.is_empty() {
                kebab.push('-');
            }
            kebab.push(letter.to_ascii_lowercase());
        }
        kebab
    }

    /// The crate lists its fonts without names, but each holds its own.
    fn font(name: &[u8]) -> &'static [u8] {
        let mut fonts = typst_assets::fonts();
        fonts
            .find(|font| font.windows(name.len()).any(|part| part == name))
            .expect("the font is bundled")
    }
}
