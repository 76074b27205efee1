use super::*;

/// The header and each row, with `|` between cells.
fn read(bytes: &[u8]) -> Result<Vec<String>, String> {
    let sheet = Sheet::open(bytes, None, |row| row.place_of("seed").is_some());
    let sheet = sheet.map_err(|error| format!("{error:?}"))?;
    let rows = [Ok(sheet.header.clone())].into_iter().chain(sheet);
    rows.map(|row| row.map(|row| row.cells[..row.width()].join("|")).map_err(|error| error.message().text))
        .collect()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let tables = [
        "Name,Seed\n\"Two, Bob\",1\nAda,2",
        "\u{feff}Name;Seed;\r\nTwo, Bob;1;\r\n;;\r\nAda;2;\r\n",
        "Name;Seed,,\n\"Two, Bob\";1,\nAda;2,,",
        "Seeds, by class\n\nName\tSeed\rTwo, Bob\t1\rAda\t2\r",
        " Name, \"Seed\"\n \"Two, Bob\" , 1\nAda, \"2\"\n",
        "Name      Seed\nTwo, Bob     1\nAda          2\n",
        "Class 4\nName Seed\n\"Two, Bob\" 1\n  Ada   2  \n",
    ];
    let utf16 = Vec::from_iter(tables[1].encode_utf16().flat_map(u16::to_be_bytes));
    for table in tables.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        assert_eq!(read(table).unwrap(), ["Name|Seed", "Two, Bob|1", "Ada|2"], "{}", table.escape_ascii());
    }
}

#[test]
fn a_quoted_cell_may_hold_quotes_and_line_breaks() {
    let sheet = Sheet::open(&b"a,b\r\n\r\n\"x \"\"y\"\"\r\nz\",5\" disc\r\n,2"[..], None, |_| true).unwrap();
    let rows = Vec::from_iter(sheet.map(Result::unwrap).map(|row| (row.line, row.cells.join("|"))));
    assert_eq!(rows, [(3, "x \"y\"\nz|5\" disc".to_owned()), (5, "|2".to_owned())]);
}

#[test]
fn a_file_without_the_header_shows_the_one_that_it_has() {
    for file in ["Our class\nName;Id\nAda;1,5", "Our own class\nName  Id\nAda   1"] {
        assert_eq!(read(file.as_bytes()).unwrap_err(), r#"NoHeader(["Name", "Id"])"#);
    }
}

#[test]
fn the_likely_header_stands_above_the_numbers() {
    for (table, header) in [
        ("Games night, 3 March, new dice\nred,green,blue\n6,3,6\n1,5,6", "red|green|blue"),
        ("Games night, March, new dice, Ann\nred;green\n6;3", "red|green"),
        ("Die 1  Die 2  Die 3\n6      3      6\n1      5      6", "Die 1|Die 2|Die 3"),
        ("Ours, of today\na b\n1 2\n3 4", "a|b"),
        ("who,result\nAnn,win\nBob,lose", "who|result"),
    ] {
        assert_eq!(likely_header(table, None).join("|"), header);
    }
}

#[test]
fn only_the_chosen_cells_are_changed() {
    let before = "a;b;c\r\n\"x\r\n\"\"y;\";1;5\" z\r\n\r\nZoë;\"\";2\rkept;3;\nshort";
    let after = "a;b;c\r\n\"x\r\n\"\"y;\";7,5;5\" z\r\n\r\nZoë;\"7,5\";2\rkept;3;\nshort;7,5";
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encoded in encodings {
        assert_eq!(with_cells(&encoded(before), b';', 1, &[2, 5, 7].into(), "7,5"), encoded(after));
    }
    for space in [" ", "\t", "\u{a0}"] {
        let row = |grade| format!("{space}\"Oak, Ann\",s1,{grade}").into_bytes();
        assert_eq!(with_cells(&row(""), b',', 2, &[1].into(), "7"), row("7"));
    }
    assert_eq!(with_cells(b"a,b\nx,\n", b',', 1, &[2].into(), "7,5"), b"a,b\nx,\"7,5\"\n");
}
