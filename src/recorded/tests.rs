use std::fmt::Write;
use std::io::{self, Read};

use super::*;
use crate::wheel::Wheel;

fn totals(span: std::ops::RangeInclusive<i64>) -> Outcomes {
    Outcomes::Totals {
        followed: i64::MIN..=i64::MAX,
        dice: "the dice".into(),
        span,
        possible: None,
        words: &[],
        of: crate::outcome::OutcomeType::Whole,
        advice: Message::default(),
    }
}

fn said(message: Message) -> String {
    message.finished(|remedy| format!("{remedy:?}"))
}

/// From flags such as `column=total count=n die=d4`.
fn columns(flags: &str) -> Columns {
    let mut columns = Columns::default();
    for (name, value) in flags.split(' ').filter_map(|flag| flag.split_once('=')) {
        match name {
            "column" => columns.outcomes.push(value.into()),
            "count" => columns.count = Some(value.into()),
            "delimiter" => columns.delimiter = value.bytes().next(),
            _ => columns.conditions.push((name.into(), value.into())),
        }
    }
    columns
}

fn in_order(file: impl Read, outcomes: &Outcomes, flags: &str) -> Result<Vec<i64>, String> {
    let mut read = Vec::new();
    read_outcomes(file, outcomes, &columns(flags), |one| read.push(one))
        .map_err(|error| said(error.message()))?;
    Ok(read)
}

/// Each file and its flags, with all that the user is told of it.
fn told(files: &[(&str, &str)], outcomes: &Outcomes) -> String {
    let mut all = String::new();
    for (file, flags) in files {
        let notes = match flags.contains("count") && !flags.contains("=count") {
            true => read_counts(file.as_bytes(), outcomes, &columns(flags)).map(|(_, notes)| notes),
            false => read_outcomes(file.as_bytes(), outcomes, &columns(flags), drop),
        };
        let said = notes.map_or_else(
            |error| format!("REFUSED {}", said(error.message())),
            |notes| Vec::from_iter(notes.into_iter().map(said)).join("\n    "),
        );
        writeln!(all, "{}\n    {said}", format!("{file:?} {flags}").trim_end()).unwrap();
    }
    all
}

#[test]
fn lists_as_people_save_them_give_the_same_rolls() {
    let lists = [
        "1 4 4 2",
        "1,4, 4,\n2,",
        "\n\n1\r\n4\r\n\r\n4\r\n2\r\n",
        "1\r4\r4\r2",
        "\u{feff}1\t4;4\u{a0}2",
        "\"1\"\n4.0\n+4\n02",
        "Rolls of 1 d4, by me\n2026-03-01\n\ntotal\n1\n4\n4\n2",
        "Trial 3,,,\n1,4,4,2",
        "Title\nposition,outcome,d4\n1,1,1\n2,4,4\n3,4,4\n4,2,2\n",
        "Lab 3, 25 Dec 2026\nposition,outcome\n1,1\n2,4\n3,4\n4,2\n",
        "Lab 3, 25 Dec 2026\n1\n4\n4\n2",
        "100 rolls\nLab 3\n2d6\n1 4\n4 2",
        "4 rolls of a d4\n1 4 4 2",
        "Our rolls\n1 4\n4 2",
        "Lab 3\n1 4\n4 2",
        "Rolls, by Ann\n1,4,4,\n2,",
        "Outcome;Position\n1;1\n4;2\n4;3\n2;4",
        "Group: 3\n1 4 4 2",
        "Rolls of my die\n1 4\n4 2",
        "# mould: 1 2 3 4\n1 4 # cocked: 3\n#3\n4 2",
        "\"# green, 3\",,\n1,4,\n4,2,",
        "Rolls: 1, 4, 4, 2.",
        "Lab 3\nDay 1: 1 4\nDay 2: 4 2 # late",
        "[1, 4, 4, 2]",
        "[1 4\n 4 2]",
        "[1. 4. 4. 2.]",
        "['1', '4', '4', '2']",
        "(1, 4, 4, 2)",
        "rolls = [1, 4,\n  4, 2];",
        "rolls = [\n  1,\n  4,\n  4,\n  2,\n]",
        "rolls <- c(1, 4, 4, 2)",
        "array([1, 4, 4, 2])",
        "{\"rolls\": [1, 4, 4, 2]}",
        " [1] 1 4 4\n [4] 2",
    ];
    for list in lists {
        assert_eq!(in_order(list.as_bytes(), &totals(1..=4), ""), Ok(vec![1, 4, 4, 2]), "{list:?}");
    }
    let utf16: Vec<u8> = "\u{feff}1 4 4 2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(in_order(&utf16[..], &totals(1..=4), ""), Ok(vec![1, 4, 4, 2]));
    assert_eq!(in_order("−1 -1 1".as_bytes(), &totals(-1..=1), ""), Ok(vec![-1, -1, 1]));
}

#[test]
fn tables_as_people_save_them_give_the_same_rolls() {
    let tables = [
        "who,total\nA,1\nB,4\n",
        "Total\nClass 4b\nwho,total\nA,1\nB,4\n",
        "Total,,\nn,total,x\n2,1,0\n3,4,0\n",
        "\u{feff}Total ,who\r\n 1,A\r\n\r\n,\r\n4,B,,",
        "Our rolls\n,\nwho,total\n\"A, \"\"B\"\"\nC\",\"1\"\nD,4.0",
        "# a note\n#,total\n#1,1\n# another, of 3\n#2,4",
        "Total\nwho;total\nA;1,0\nB;4",
        "who\ttotal\nA, B\t1\nC\t4",
        "  n total\n  1     1\n 10     4",
        "who,total\rA,\"1,0\"\rB,\"4,00\"",
    ];
    for table in tables {
        assert_eq!(in_order(table.as_bytes(), &totals(1..=4), "column=total"), Ok(vec![1, 4]), "{table:?}");
    }
}

#[test]
fn counts_as_people_save_them_give_the_same_counts() {
    let files = [
        ("1 1014\n2 9\n4 8", ""),
        ("Face,Count\r\n4,8\r\n1,\"1,014\"\r\n3,0\r\n2,9\r\nTotal,1031", ""),
        ("Dice: d4=1\n1: 1,014 ****\n2: 9\n4: 8 *\n5: 0\nMin=1 Max=4 Current=2\nBYE!!!", ""),
        ("Face 1: 1014\nFace 2: 9\nFace 4: 8", ""),
        (" 1 2 4\n1014 9 8", ""),
        ("face;1;2;3;4\ncount;1014;9;0;8", ""),
        ("1014,9,0,8", ""),
        ("Counts\n1014\n9\n0\n8", ""),
        ("counts = [1014, 9, 0, 8]", ""),
        ("n,face\n1014,1\n9,2\n8,4\n1031,all", "column=face"),
        ("face,red,green\n1,5,1014\n2,5,9\n3,5,\n4,5,8", "count=green"),
        ("die;face;n\nred;1;5\nGreen;1;1014\ngreen;2;9\ngreen;4;8", "die=green delimiter=;"),
    ];
    for (file, flags) in files {
        let read = read_counts(file.as_bytes(), &totals(1..=4), &columns(flags));
        let (counts, _) = read.unwrap_or_else(|error| panic!("{file:?}: {error:?}"));
        assert_eq!(Vec::from_iter(counts.occurring()), [(1, 1014), (2, 9), (4, 8)], "{file:?}");
    }
}

#[test]
fn two_outcomes_may_be_counted_in_every_shape() {
    for file in ["30 70", "30\n70", "0 1\n30 70", "0 30\n1 70"] {
        let (counts, _) = read_counts(file.as_bytes(), &totals(0..=1), &columns("")).unwrap();
        assert_eq!(counts, Counts::consecutive(0, vec![30, 70]), "{file:?}");
    }
}

#[test]
fn a_yes_or_no_may_be_spelt_out() {
    let answers = Outcomes::Totals {
        followed: i64::MIN..=i64::MAX,
        dice: "a bet".into(),
        span: 0..=1,
        possible: None,
        words: &[("no", 0), ("yes", 1)],
        of: crate::outcome::OutcomeType::Whole,
        advice: Message::default(),
    };
    for file in ["Answer,Count\nyes,70\nno,30", "Yes 70\nNo 30", "yes,no\n70,30"] {
        let (counts, _) = read_counts(file.as_bytes(), &answers, &columns("")).unwrap();
        assert_eq!(counts, Counts::consecutive(0, vec![30, 70]), "{file:?}");
    }
    assert_eq!(in_order(&b"Results\nyes no\nYES 0"[..], &answers, ""), Ok(vec![1, 0, 1, 0]));
}

#[test]
fn totals_in_a_gap_are_impossible_and_have_no_bare_count() {
    let sparse = Outcomes::Totals {
        followed: i64::MIN..=i64::MAX,
        dice: "d3*100".into(),
        span: 100..=300,
        possible: Some(vec![100, 200, 300]),
        words: &[],
        of: crate::outcome::OutcomeType::Whole,
        advice: Message::default(),
    };
    insta::assert_snapshot!(told(&[("100 150", ""), ("5 6 7", "counts")], &sparse));
}

#[test]
fn double_zero_is_not_zero() {
    let american = Outcomes::Pockets(Wheel::American);
    let spins = in_order(&b"double zero\n00 0 '00,Double Zero 0.0"[..], &american, "");
    assert_eq!(spins, Ok(vec![37, 37, 0, 37, 37, 0]));
    insta::assert_snapshot!(
        told(
            &[("0 000", ""), ("double zero: 3\n0: 2", "counts"), ("3,0\n4,0\n17,0", ""), ("3, 0\n4, 0", "")],
            &american
        ) + &told(&[("0\n00", "")], &Outcomes::Pockets(Wheel::European))
            + &told(&[("5 00", "")], &totals(0..=9))
    );
}

#[test]
fn what_is_read_and_what_is_passed_over_is_told() {
    let files = [
        ("x 3\n1 2", ""),
        ("\nLab\n\nAnn\n1 2 3 4 5\n\n6 5 4 3", ""),
        ("3 1 2 2 6 5", ""),
        ("a,b\n1,2\n3,\nx", "column=b"),
        ("die,who,n\nd4,A,1\nd6,B,2\nd6,A,3", "die=d6 who=a"),
        ("Face Count\n1 5\n2 1\n3 2\n4 7", "counts"),
    ];
    insta::assert_snapshot!(told(&files, &totals(1..=6)));
}

#[test]
fn a_fault_is_refused_with_its_line_and_its_cause() {
    let files = [
        ("Title\r\n\r\n3\r\n25", ""),
        ("3 4 x 5", ""),
        ("3\nthree", ""),
        ("2.5", ""),
        ("[3, 4, ..., 5]", ""),
        ("3 (1, 2)", ""),
        ("1 2 3\nTotal: 6", ""),
        ("Title\n\n", ""),
        ("PK\x03\x04\0\0", ""),
        ("a,b\r\n\r\n\r\n1,0\r\n", "column=b"),
        ("a,b\n1,2\n1,2,5", "column=b"),
        ("b,a\n1,\"open\n2,x\n", "column=b"),
        ("b,B\n1,2", "column=b"),
        ("Title\na,b\n1,2", "column=c"),
        ("a,b\n1,2", "column=b c=1"),
        ("a,b\nx,2\ny,3", "column=b a=z"),
        ("a,b,c\n1,2,3", "a=1"),
        ("a,b,c\n1,2,3", "counts column=a"),
        ("1 5\n2 5\n1 5", "counts"),
        ("1 5\n7 5", "counts"),
        ("1 5\n2 -5", "counts"),
        ("1 5\n2 5\nsix 3", "counts"),
        ("1 1e15\n2 1", "counts"),
        ("1 0\n2 0", "counts"),
        ("face,n\n#N/A,3\n2,5", "counts"),
        ("count,face\n3,1\n2,5", "counts"),
        ("3\n#DIV/0!\n4", ""),
        ("5 5 5 5 5", "counts"),
        ("six,20\nfive,9\nfour,8\nthree,7\ntwo,9\none,6", "counts"),
        ("face,count\n1,\n2,\n3,\n4,\n5,\n6,", "counts"),
        ("1 14\n2 9\n3\n4 8\n5 12\n6 6", "counts"),
    ];
    insta::assert_snapshot!(told(&files, &totals(1..=6)));
}

#[test]
fn neither_a_table_nor_a_doubtful_title_is_taken_for_a_list() {
    let files = [
        ("Face Count\n1 5\n2 5\n3 5\n4 5\n5 5\n6 5\n", ""),
        ("1: 5\n2: 17\n3: 5\n4: 5\n5: 5\n6: 5\nTotal 42", ""),
        ("4: 2\n7: 3", ""),
        ("face,count\n3,5\n1,4\n6,4\n2,3", "column=face"),
        ("4 3\n5 6\n6 7\n8 5\n9 4\n11 2", ""),
        ("6 3\n5 4\n4 5\n3 2\n2 1\n1 5", ""),
        ("3,0\n4,0\n17", ""),
        ("Total,Frequency\n7,5\n4,2", ""),
        ("die,face,count\nA,1,3\nA,2,5\nA,3,1", "column=face"),
        ("Rolls\n1 3 2\n2 5 1\n3 1 1\n4 1 6", ""),
        ("1) 3\n2) 5", ""),
        ("roll,total\n1,3\n2,5", ""),
        ("#,total\n1,3\n2,5", ""),
        (",total\n0,3\n1,5", ""),
        ("\ttotal\n2\t3\n4\t5", ""),
        ("Die A,Die B,Total,Notes\n3,4,7\n2,2,4\n", ""),
        ("Die A,Die B,Total\n3,4,7,\n2,2,4,\n", ""),
        ("Die1 Die2 Total\n3 4 7\n2 6 8\n3 5 8\n", ""),
        ("Die 1  Die 2  Total\n3 4 7\n2 6 8\n", ""),
        ("Player Dice result\n1 4\n2 6\n1 3\n2 5", ""),
        ("Name,Roll\nAnn,3\nBob,4", ""),
        ("Ann 3\nBob 4\nCy 5\n6\n", ""),
        ("Mary Jo 3\nBob 4\n6", ""),
        ("Face 1: 3\nFace 2: 4", ""),
        ("3 x\n4 5\n6 1\n", ""),
        ("1O\n4\n5\n", ""),
        ("l2\n4", ""),
    ];
    let told = told(&files, &totals(1..=20));
    assert_eq!(told.matches("REFUSED").count(), files.len(), "{told}");
    insta::assert_snapshot!(told);
}

#[test]
fn another_encoding_is_blamed_only_where_it_is_in_the_way() {
    let file = b"Name,W\xfcrfel,n\nZo\xeb,gr\xfcn,3";
    assert_eq!(in_order(&file[..], &totals(1..=6), "column=n"), Ok(vec![3]));
    for (file, flags) in [(&file[..], "column=Würfel"), (file, "column=n name=Zoë"), (b"1\xa02 3 4", "")] {
        assert!(in_order(file, &totals(1..=6), flags).unwrap_err().contains("isn't UTF-8"), "{flags}");
    }
}

#[test]
fn a_line_may_have_any_length() {
    let spins = "10 double zero ".repeat(20_000);
    let read =
        in_order(format!("{spins}# {spins}\n5 x 5").as_bytes(), &Outcomes::Pockets(Wheel::American), "");
    assert!(read.unwrap_err().starts_with("line 2: `x`"));
    let read = in_order(spins.as_bytes(), &Outcomes::Pockets(Wheel::American), "");
    assert_eq!(read, Ok([10, 37].repeat(20_000)));
}

#[test]
fn an_endless_word_or_row_is_refused_without_being_held() {
    for (byte, flags, limit) in
        [(b'7', "", "too long"), (b'1', "column=a", "2 MiB"), (b',', "column=a", "2 MiB")]
    {
        assert!(in_order(io::repeat(byte), &totals(1..=6), flags).unwrap_err().contains(limit));
    }
}

#[test]
fn case_counts_only_for_labels_that_differ_in_nothing_else() {
    let names = ["AA", "Aa", "aa", "no gene"].map(String::from);
    let mut genes = totals(0..=3);
    if let Outcomes::Totals { of, .. } = &mut genes {
        *of = crate::outcome::OutcomeType::Label(names.into());
    }
    assert_eq!(in_order("aa Aa No Gene AA Aa".as_bytes(), &genes, ""), Ok(vec![2, 1, 3, 0, 1]));
    assert!(
        in_order("aa Aa AA\naA AA".as_bytes(), &genes, "").unwrap_err().contains("is none of AA, Aa, aa")
    );
    let (counts, _) = read_counts("aa 7\nAA 5\nAa 9\nNO GENE 1".as_bytes(), &genes, &columns("")).unwrap();
    assert_eq!(Vec::from_iter(counts.occurring()), [(0, 5), (1, 9), (2, 7), (3, 1)]);
}

fn labels(names: &[&str]) -> Outcomes {
    let mut outcomes = totals(0..=names.len() as i64 - 1);
    if let Outcomes::Totals { of, .. } = &mut outcomes {
        *of = crate::outcome::OutcomeType::Label(names.iter().map(|&name| name.to_owned()).collect());
    }
    outcomes
}

#[test]
fn flips_may_fill_one_line_of_any_length() {
    for (start, pair) in [("", "HT"), ("Flips: ", "HT"), ("", "H T "), ("", "H,T,")] {
        let file = format!("{start}{}", pair.repeat(70_000));
        assert!(
            in_order(file.as_bytes(), &labels(&["H", "T"]), "") == Ok([0, 1].repeat(70_000)),
            "{start}{pair}"
        );
    }
}

#[test]
fn records_are_never_taken_for_a_title() {
    let endings = labels(&["win", "lose"]);
    for file in
        ["loss\nloss\nloss\nwin\nlose", "loss\nwin\nwin", "Craps\nout\nout\nwin", "out win win\nwin lose"]
    {
        let refusal = in_order(file.as_bytes(), &endings, "").unwrap_err();
        assert!(refusal.contains("`loss`") || refusal.contains("`out`"), "{file:?}: {refusal}");
    }
    assert_eq!(in_order(&b"Our craps\nresult\nwin\nlose"[..], &endings, ""), Ok(vec![0, 1]));
    for file in ["HTTHX\nHTHT", "Heads\nTails\nH\nT"] {
        assert!(
            in_order(file.as_bytes(), &labels(&["H", "T"]), "").unwrap_err().starts_with("line 1"),
            "{file}"
        );
    }
    assert!(in_order(&b"1,2\na,b,c\n1,2,3"[..], &totals(1..=6), "column=c").is_err());
    let above = in_order(&b"Ann,3\nwho,roll\nBob,4"[..], &totals(1..=6), "column=roll");
    assert!(above.unwrap_err().starts_with("line 1: `Ann,3` looks like a record"));
}

#[test]
fn a_short_row_is_refused_unless_its_last_cells_are_just_empty() {
    let (all, d6) = ("column=a column=b column=c", totals(1..=6));
    for row in ["day2  4  5  6", "day2,4,5,6", "day2 4\t5\t6"] {
        let file = format!("when\ta\tb\tc\nday1\t1\t2\t3\n{row}\n");
        assert!(
            in_order(file.as_bytes(), &d6, all).unwrap_err().starts_with("line 3: this row has"),
            "{row}"
        );
    }
    assert_eq!(in_order(&b"when,a,b,c\nday 1,1,2,3\nday 2,4,5"[..], &d6, all), Ok(vec![1, 2, 3, 4, 5]));
    assert!(in_order(&b"when,roll\nday1,3\n4"[..], &d6, "column=roll").unwrap_err().starts_with("line 3"));
    for file in ["a\tb\tc\n1\t2\t3\n4\t5\t\n6\t\t\n", "a\tb\tc\n1\t2\t3\n4\t5\n6\n"] {
        let notes = read_outcomes(file.as_bytes(), &totals(1..=8), &columns(all), drop).unwrap();
        let read = "read 6 rolls from lines 2 to 4, under `a`, `b` and `c`: 1, 2, 3, 4, 5, 6";
        assert_eq!(notes, [read, "3 empty cells left out, under `b` and `c`"].map(Message::from));
    }
}
