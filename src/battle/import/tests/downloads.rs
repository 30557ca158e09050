//! The download as it comes: a folder above the tables, or a zip.

use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn files() -> Vec<(String, Vec<u8>)> {
    let tables = Tables::new();
    let entries = fs::read_dir(tables.0.path()).unwrap().map(Result::unwrap);
    let file = |it: fs::DirEntry| {
        (
            it.file_name().into_string().unwrap(),
            fs::read(it.path()).unwrap(),
        )
    };
    entries.map(file).collect()
}

fn unpacked(top: &Path, folder: &str) {
    fs::create_dir_all(top.join(folder)).unwrap();
    for (name, bytes) in files() {
        fs::write(top.join(folder).join(name), bytes).unwrap();
    }
}

fn zipped(top: &Path, folder: &str, files: Vec<(String, Vec<u8>)>) -> PathBuf {
    let path = top.join("download.zip");
    let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, bytes) in files {
        zip.start_file(format!("{folder}{name}"), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    path
}

fn read(path: &Path) -> Result<Roster, LoadError> {
    import(path, &[], &Roster::default()).map(|import| import.roster)
}

#[test]
fn the_tables_are_found_in_a_folder_above_them_or_in_a_zip() {
    let top = tempfile::tempdir().unwrap();
    let expected = Ok(plain().roster);
    for folder in ["", "gamedata/", "inspector-main/gamedata/"] {
        assert_eq!(read(&zipped(top.path(), folder, files())), expected);
    }
    unpacked(top.path(), "inspector-main/gamedata");
    assert_eq!(read(top.path()), expected);
}

#[test]
fn two_sets_of_tables_are_refused_with_both() {
    let top = tempfile::tempdir().unwrap();
    ["new", "old"]
        .into_iter()
        .for_each(|it| unpacked(top.path(), it));
    let cause = read(top.path()).unwrap_err().cause;
    assert!(
        cause.starts_with("it holds two sets of tables") && cause.ends_with("old"),
        "{cause}"
    );
}

#[test]
fn a_zip_that_is_cut_off_or_unpacks_to_too_much_is_refused() {
    let top = tempfile::tempdir().unwrap();
    let path = zipped(top.path(), "", files());
    fs::write(&path, &fs::read(&path).unwrap()[..500]).unwrap();
    assert!(
        read(&path)
            .unwrap_err()
            .cause
            .contains("may have been cut off")
    );

    let swollen = vec![("BaseU.csv".to_owned(), vec![b' '; (32 << 20) + 1])];
    let error = read(&zipped(top.path(), "data/", swollen)).unwrap_err();
    assert!(error.file.ends_with("BaseU.csv") && error.cause.ends_with("limit of 32 MB"));
}
