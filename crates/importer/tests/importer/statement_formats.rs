//! Bank statements as CSV, OFX and QIF.

use settlemate_importer::{ImportError, Part, Statement, StatementColumns, read_statement};

/// Each row as its day, cents and text.
fn rows(statement: Statement) -> Vec<String> {
    statement.rows.iter().map(|row| format!("{} {} {}", row.date, row.amount.0, row.description)).collect()
}

#[track_caller]
fn read(file: &str) -> Statement {
    read_statement(file.as_bytes(), &[]).unwrap_or_else(|error| panic!("{error}\n{file}"))
}

const OFX: &str = "OFXHEADER:100\r\nDATA:OFXSGML\r\n\r\n<OFX>\r\n<CURDEF>AUD\r\n<BANKACCTFROM><ACCTID>10000417</BANKACCTFROM>\r\n\
    <BANKTRANLIST>\r\n<STMTTRN>\r\n<TRNTYPE>CREDIT\r\n<DTPOSTED>20261210120000[+11:AEDT]\r\n<TRNAMT>1320.000\r\n<FITID>71\r\n\
    <NAME>WATTLE &amp; CO\r\n<MEMO>INV-2041\r\n</STMTTRN>\r\n\
    <STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20261211<TRNAMT>-212,45<FITID>72<MEMO>GUMNUT</STMTTRN></BANKTRANLIST></OFX>";
const EXPECTED: [&str; 2] = ["2026-12-10 132000 WATTLE & CO INV-2041", "2026-12-11 -21245 GUMNUT"];

#[test]
fn every_layout_gives_the_same_transactions() {
    let files = [
        "Date,Transaction Type,Description,Amount,Category\n10/12/2026,Credit,WATTLE & CO INV-2041,\"$1,320.00\",Sales\n\
         11/12/2026,Debit,GUMNUT,($212.45),Materials\n",
        "BSB Number,Account Number,Transaction Date,Narration,Cheque Number,Debit,Credit,Balance,Transaction Type\n\
         000-000,1000417,10/12/2026,WATTLE & CO INV-2041,,,1320.00,6320.00,TFC\n000-000,1000417,11/12/2026,GUMNUT,,-212.45,,6107.55,WDC\n",
        "\"Account History for Account:\",\"Everyday - 10000417\"\n\"2 items\"\n\
         10/12/2026,WATTLE & CO INV-2041,\"$1,320.00\",\"$6,320.00\"\n11/12/2026,GUMNUT,-$212.45,\"$6,107.55\"\n",
        "TRAN_DATE,ACCOUNT_NO,ACCOUNT_NAME,CCY,CLOSING_BAL,AMOUNT,TRAN_CODE,NARRATIVE,SERIAL\n\
         20261210,100417,Banksia,AUD,6320.00,1320.00,050,WATTLE & CO INV-2041,0\n20261211,100417,Banksia,AUD,6107.55,-212.45,013,GUMNUT,0\n",
        "Everyday account;Banksia;BSB 000-000\nOpening balance;01/12/2026;5000,00\n\nPosted date;Payee;Reference;Money out;Money in\n\
         01/12/2026;Opening balance;;;\n10/12/2026;WATTLE & CO;INV-2041;;1.320,00\n11/12/2026;GUMNUT;;212,45;\nTotal;;;212,45;1.320,00\nEnd of statement\n",
        "Date,Details,Amount,Flow\n10/12/2026,WATTLE & CO INV-2041,1320.00,CR\n11/12/2026,GUMNUT,212.45,DR\n",
        "Date,Details,Amount,Type,Status\n10/12/2026,WATTLE & CO INV-2041,1320.00,Direct credit,Posted\n\
         11/12/2026,GUMNUT,212.45,Card purchase,Posted\n11/12/2026,WATTLE & CO,5.00,Direct credit,Failed\n",
        OFX,
        "<?xml version=\"1.0\"?><?OFX OFXHEADER=\"200\"?><OFX><BANKTRANLIST><STMTTRN><TRNTYPE>XFER</TRNTYPE>\
         <DTPOSTED>20261210</DTPOSTED><TRNAMT>1320</TRNAMT><MEMO><![CDATA[WATTLE & CO INV-2041]]></MEMO></STMTTRN>\
         <STMTTRN><TRNTYPE>DEBIT</TRNTYPE><DTPOSTED>20261211</DTPOSTED><TRNAMT>212.45</TRNAMT><NAME>GUMNUT</NAME></STMTTRN></BANKTRANLIST></OFX>",
        "!Account\nNEveryday\nTBank\n^\n!Type:Bank\nD10/12/2026\nT1,320.00\nPWATTLE & CO\nMINV-2041\n^\nD11/12'26\nT-212.45\nPGUMNUT\n^\n",
    ];
    for file in files {
        assert_eq!(rows(read(file)), EXPECTED, "{file}");
    }
}

#[test]
fn ofx_has_the_banks_own_ids_unless_they_repeat() {
    let ids = |file: &str| {
        read(file).rows.into_iter().map(|row| row.id.unwrap_or_default() + &row.account.unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(
        (ids(OFX), ids(&OFX.replace("72", "71"))),
        (vec!["71417".into(), "72417".into()], vec!["417".to_owned(); 2])
    );
}

#[test]
fn what_a_payer_types_changes_nothing_but_the_text() {
    let plain = "10/12/2026,\"500.00\",PAYMENT,WATTLE,Banksia,,INV-2041,\n";
    for first in
        ["14/12/2026,\"486.20\",PAYMENT,2042,Banksia,,,\n", "14/12/2026,\"486.20\",PAYMENT,RAMAN,Banksia,,Dr,\n"]
    {
        assert_eq!(rows(read(&format!("{first}{plain}")))[1], rows(read(plain))[0]);
        assert_eq!(read(first).rows[0].amount.0, 48_620);
    }
}

#[test]
fn unclear_columns_are_asked_about_and_the_answer_is_used() {
    let file =
        "When,Who,How much,Kind\n10/12/2026,WATTLE & CO INV-2041,1320.00,Deposit\n11/12/2026,GUMNUT,212.45,Purchase\n";
    let Err(ImportError::StatementColumns { columns, .. }) = read_statement(file.as_bytes(), &[]) else { panic!() };
    assert_eq!(columns.names, ["When", "Who", "How much", "Kind"]);

    let chosen = [Part::Date, Part::Description, Part::Amount, Part::Direction].into_iter().zip(columns.names.clone());
    let answer = StatementColumns { chosen: chosen.collect(), ..columns };
    assert_eq!(rows(read_statement(file.as_bytes(), &[answer]).unwrap()), EXPECTED);
}

#[test]
fn a_file_that_cannot_be_trusted_says_why() {
    for (file, cause) in [
        (OFX.split_at(OFX.len() - 30).0, "cut short"),
        (&OFX.replace("AUD", "USD"), "Line 5: this account is in USD"),
        (&OFX.replace("20261211", "20261311"), "Line 16, Date \"20261311\""),
        ("!Type:Bank\nD10/12/2026\nT5\nD11/12/2026\nT6\n^\n", "Line 4"),
        ("!Type:Bank\nD10/12/2026\nT5\n^\nD11/12/2026\nT6", "cut short"),
        ("Date,Details,Amount,Type\n10/12/2026,GUMNUT,5.00,Transfer\n", "\"Transfer\" does not say"),
        ("Date,Details,Amount,Type\n10/12/2026,A,5.00,Debit\n10/12/2026,B,-5.00,Debit\n", "marked as a debit"),
        ("10/12/2026,n/a,WATTLE\n11/12/2026,-5.00,GUMNUT\n", "Line 1, Amount"),
        ("%PDF-1.7", "CSV, OFX or QIF"),
    ] {
        let message = read_statement(file.as_bytes(), &[]).expect_err(file).to_string();
        assert!(message.contains(cause), "{cause:?} is not in {message:?}");
    }
}
