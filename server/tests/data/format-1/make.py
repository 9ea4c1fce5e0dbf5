#!/usr/bin/env python3
"""Has a released SettleMate live one story on each database, and keeps the books that it wrote.

    scripts/with-postgres server/tests/data/format-1/make.py RELEASED_BINARY

It needs psql and pg_dump. Nothing is kept unless a copy of the books gives the same answers when it is served again.
"""

import argparse
import email
import email.policy
import http.client
import json
import os
import re
import shutil
import socketserver
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

Json = dict[str, Any]

START = "2027-02-28T23:00:00Z"  # 10 am on Monday 1 March in Sydney
ADMIN_KEY = "format-1-admin-key"
OWNER = {"email": "owner@example.com", "password": "format-1 owner password"}
BOOKKEEPER = {"email": "bookkeeper@example.com", "password": "format-1 bookkeeper password"}
VOICE_SECRET = "format-1-voice-secret"
SETTINGS = {
    "ADMIN_KEY": ADMIN_KEY,
    "MAIL_FROM": "accounts@example.com",
    "VOICE_SECRET": VOICE_SECRET,
    "ELEVENLABS_AGENT_ID": "agent",
    "ELEVENLABS_PHONE_NUMBER_ID": "number",
    "TWILIO_ACCOUNT_SID": "AC" + "0123456789abcdef" * 2,
    "TWILIO_AUTH_TOKEN": "format-1-twilio-token",
    "TWILIO_FROM": "+61491570110",
}
BANK_ACCOUNT = {"bsb": "000000", "accountNumber": "00000123"}


def require(condition: object, problem: object) -> None:
    if not condition:
        raise RuntimeError(problem)


def find(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.DOTALL)
    if match is None:
        raise RuntimeError(f"no {pattern} in {text[-2000:]}")
    return match[1]


def wait_for(what: str, look: Callable[[], Any]) -> Any:
    for _ in range(600):
        if found := look():
            return found
        time.sleep(0.05)
    raise TimeoutError(what)


def run(*command: str | Path, **options: Any) -> str:
    return str(subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout)


@dataclass
class Reply:
    headers: http.client.HTTPMessage
    text: str

    def json(self) -> Any:
        return json.loads(self.text or "null")

    def field(self, name: str) -> str:
        return find(f'name="{name}".*?value="([^"]*)"', self.text)


def send(method: str, url: str, body: str | None = None, headers: dict[str, str] | None = None) -> Reply:
    """Follows no redirect, and raises on a refusal."""
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=120)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}".rstrip("?"), body and body.encode(), headers or {})
        response = connection.getresponse()
        reply = Reply(response.headers, response.read().decode())
    require(response.status < 400, f"{method} {url}: {response.status} {reply.text[-2000:]}")
    return reply


def send_json(method: str, url: str, body: Json | None = None, **headers: str) -> Any:
    text = None if method == "GET" else json.dumps(body or {})
    return send(method, url, text, {"Content-Type": "application/json", **headers}).json()


def send_form(url: str, fields: dict[str, str], **headers: str) -> Reply:
    return send("POST", url, urlencode(fields), {"Content-Type": "application/x-www-form-urlencoded", **headers})


def send_files(url: str, fields: dict[str, str], files: dict[str, tuple[str, str]], **headers: str) -> Reply:
    parts = [(f'name="{field}"', value) for field, value in fields.items()]
    parts += [(f'name="{field}"; filename="{name}"', text) for field, (name, text) in files.items()]
    body = "".join(f"--part\r\nContent-Disposition: form-data; {head}\r\n\r\n{text}\r\n" for head, text in parts)
    return send("POST", url, body + "--part--\r\n", {"Content-Type": "multipart/form-data; boundary=part", **headers})


class MailSink(socketserver.ThreadingTCPServer):
    """Takes every e-mail, and keeps the text of the last one to each address."""

    daemon_threads = True

    def __init__(self) -> None:
        self.latest: dict[str, str] = {}
        super().__init__(("127.0.0.1", 0), MailSession)
        threading.Thread(target=self.serve_forever, daemon=True).start()


class MailSession(socketserver.StreamRequestHandler):
    server: MailSink

    def handle(self) -> None:
        self.wfile.write(b"220 sink\r\n")
        for line in self.rfile:
            if line.startswith(b"QUIT"):
                self.wfile.write(b"221 bye\r\n")
                return
            if line.startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.take_message()
            self.wfile.write(b"250 ok\r\n")

    def take_message(self) -> None:
        lines = iter(lambda: self.rfile.readline() or b".\r\n", b".\r\n")
        raw = b"".join(line.removeprefix(b".") for line in lines)
        message: Any = email.message_from_bytes(raw, policy=email.policy.default)
        self.server.latest[message["To"].addresses[0].addr_spec] = message.get_body(("plain",)).get_content()


class Sqlite:
    name = "sqlite"
    file_name = "settlemate.db"

    def __init__(self, work: Path, label: str) -> None:
        self.path = work / f"{label}.db"
        self.url = f"sqlite:{self.path}"

    def save(self, file: Path) -> None:
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copyfile(self.path, file)

    def load(self, file: Path) -> None:
        shutil.copyfile(file, self.path)


class Postgres:
    name = "postgres"
    file_name = "settlemate.sql"

    def __init__(self, _work: Path, label: str) -> None:
        self.server = os.environ["SETTLEMATE_TEST_POSTGRES"]
        self.schema = f"format_1_{label}"
        self.url = f"{self.server}?options[search_path]={self.schema}"
        self.execute(f"CREATE SCHEMA {self.schema}")

    def execute(self, sql: str) -> None:
        script = f"SET search_path = {self.schema};\n{sql}"
        options = ["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--single-transaction", "--file=-"]
        run("psql", *options, self.server, input=script)

    def save(self, file: Path) -> None:
        """Leaves plain statements that name no schema and change no setting."""
        dump = run("pg_dump", "--inserts", "--no-owner", "--no-privileges", f"--schema={self.schema}", self.server)
        dump = dump.partition(f"CREATE SCHEMA {self.schema};")[2]
        dump = re.sub(r"(?m)\n*^--\n-- (Name: |Data for Name: |PostgreSQL database dump).*\n--\n+", "\n\n", dump)
        dump = re.sub(r"(?m)^(SET default_table\w+ = .*;|\\unrestrict .*)\n+", "", dump)
        dump = dump.replace(f"{self.schema}.", "")
        require(self.schema not in dump and "\n\\" not in dump, "the dump still needs its schema, or psql")
        file.write_text(dump.strip() + "\n", encoding="utf-8")

    def load(self, file: Path) -> None:
        self.execute(file.read_text(encoding="utf-8"))


Database = Sqlite | Postgres


@dataclass
class Program:
    """The released binary, run in a scratch folder with none of the caller's settings."""

    binary: Path
    work: Path

    def command(self, database: Database, *arguments: str | Path) -> str:
        return run(self.binary, *arguments, cwd=self.work, env={"DATABASE_URL": database.url})

    @contextmanager
    def listening(self, command: str, settings: dict[str, str], *arguments: str | Path) -> Iterator[str]:
        log = self.log(command)
        with log.open("w") as output:
            line = [self.binary, command, "--addr", "127.0.0.1:0", *arguments]
            process = subprocess.Popen(line, cwd=self.work, env=settings, stdout=output, stderr=output)
        try:
            address = r"running .*(http://127\.0\.0\.1:\d+)/"
            wait_for(command, lambda: process.poll() is not None or re.search(address, log.read_text()))
            yield find(f"(?-s:{address})", log.read_text())
        finally:
            process.terminate()
            process.wait()

    def log(self, command: str) -> Path:
        return self.work / f"{command}.log"


class Business:
    """A running server and its simulator, as the owner, the agents and the customers reach them."""

    def __init__(self, program: Program, simulator: str, mail: MailSink) -> None:
        self.program, self.simulator, self.mail = program, simulator, mail
        self.url = self.cookie = ""
        self.keys: dict[str, str] = {}
        self.payers: dict[str, str] = {}
        self.invoices_raised = 0

    @contextmanager
    def serving(self, database: Database, **settings: str) -> Iterator[None]:
        settings |= SETTINGS | {"DATABASE_URL": database.url}
        settings["SMTP_URL"] = f"smtp://127.0.0.1:{self.mail.server_address[1]}"
        with self.program.listening("serve", settings, "--simulator-url", self.simulator) as self.url:
            yield

    def rest(self, method: str, path: str, body: Json | None = None) -> Any:
        return send_json(method, f"{self.url}/admin/{path}", body, Authorization=f"Bearer {ADMIN_KEY}")

    def get(self, path: str) -> Any:
        return self.rest("GET", path)

    def post(self, path: str, **body: Any) -> Any:
        return self.rest("POST", path, body)

    def patch(self, path: str, **body: Any) -> Any:
        return self.rest("PATCH", path, body)

    def control(self, path: str, **body: Any) -> Any:
        return send_json("POST", f"{self.simulator}/simulator/{path}", body)

    def pinch(self, path: str, **body: Any) -> Any:
        """What the business does in Pinch itself, without SettleMate."""
        credentials = {"grant_type": "client_credentials", "client_id": "app_portal", "client_secret": "portal"}
        token = send_form(f"{self.simulator}/connect/token", credentials).json()["access_token"]
        headers = {"Authorization": f"Bearer {token}", "pinch-version": "2020.1"}
        return send_json("POST", f"{self.simulator}/test/{path}", body, **headers)

    def tool(self, agent: str, tool: str, **arguments: Any) -> Any:
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        reply = send_json("POST", f"{self.url}/mcp", call, Authorization=f"Bearer {self.keys[agent]}")["result"]
        result = reply["structuredContent"]
        require(not reply.get("isError") or "approvalId" in result, result)
        return result

    def form(self, path: str, command: str, **fields: str) -> Reply:
        return send_form(self.url + path, {"command": command, **fields}, Cookie=self.cookie)

    def page(self, path: str) -> Reply:
        return send("GET", self.url + path, headers={"Cookie": self.cookie, "Accept": "text/html"})

    def sign_in(self, user: dict[str, str]) -> None:
        self.cookie = self.form("/sign-in", "sign_in", **user).headers["Set-Cookie"].partition(";")[0]

    def go_to(self, day: int, at: str = "10:00") -> None:
        self.post("clock", to=f"2027-03-{day:02}T{at}:00+11:00")

    def grant(self, agent: str, most_cents: int, **terms: Any) -> None:
        limits = {"maxPerTransactionCents": most_cents, "maxDailyCents": 20 * most_cents}
        self.keys[agent] = self.post("grants", agentId=agent, name=agent.title(), **limits, **terms)["agentKey"]

    def customer(self, name: str, *invoices: int, **details: str) -> str:
        payer: str = self.post("payers", name=name, email=address_of(name), state="NSW", **details)["payerId"]
        self.payers[name] = payer
        for cents in invoices:
            self.invoice(name, cents)
        return payer

    def learn_customers(self) -> None:
        self.payers = {payer["name"]: payer["payerId"] for payer in self.get("payers?limit=500")["payers"]}

    def invoice(self, name: str, cents: int) -> None:
        self.invoices_raised += 1
        details = {"number": f"INV-{1000 + self.invoices_raised}", "description": "Repairs", "dueDate": "2027-02-15"}
        self.post("invoices", payerId=self.payers[name], amountCents=cents, **details)

    def first_invoice(self, name: str) -> str:
        return str(self.get(f"invoices?payerId={self.payers[name]}")["invoices"][0]["invoiceId"])

    def void(self, name: str) -> None:
        self.post(f"invoices/{self.first_invoice(name)}/void")

    def resolve(self, name: str, action: str, note: str, **details: str) -> None:
        self.post(f"reconciliation/{self.first_invoice(name)}/resolve", action=action, note=note, **details)

    def authorise(self, name: str) -> None:
        terms = {"accountName": name, "givenBy": "Accounts office", "method": "written"}
        self.post(f"payers/{self.payers[name]}/authorities", **BANK_ACCOUNT, **terms)

    def debtor(self, name: str, *invoices: int) -> str:
        payer = self.customer(name, *invoices)
        self.authorise(name)
        return payer

    def charge(self, name: str, cents: int, description: str = "Repairs", agent: str = "collector") -> Any:
        return self.tool(agent, "charge_now", payerId=self.payers[name], amountCents=cents, description=description)

    def debited(self, name: str, cents: int, description: str = "Repairs") -> None:
        self.debtor(name, cents)
        self.charge(name, cents, description)

    def payments(self, name: str) -> Any:
        return self.get(f"payers/{self.payers[name]}/payments?limit=500")["payments"]

    def debit(self, name: str) -> Any:
        return next(payment for payment in self.payments(name) if payment["pinchId"])

    def record(self, name: str, kind: str, cents: int) -> Any:
        return self.post("payments", payerId=self.payers[name], kind=kind, amountCents=cents)

    def refund(self, name: str, cents: int, reopen: bool = False) -> Any:
        reason = "Taken from the wrong account" if reopen else "Goodwill"
        return self.post(f"payments/{self.debit(name)['id']}/refund", amountCents=cents, reason=reason, reopen=reopen)

    def link(self, name: str) -> str:
        """E-mails a customer their page, and returns its token."""
        self.mail.latest.pop(address_of(name), None)
        self.post(f"payers/{self.payers[name]}/link", channel="email")
        return find(r"/pay/([\w-]+)", wait_for("an e-mail", lambda: self.mail.latest.get(address_of(name))))

    def check_out(self, token: str, dollars: str) -> str:
        reply = send_form(f"{self.url}/pay/{token}", {"action": "pay", "amount": dollars})
        return reply.headers["Location"].rpartition("/")[2]

    def follow_import(self, reply: Reply) -> Reply:
        def ended() -> Reply | None:
            page = self.page(reply.headers["Location"])
            return None if "% done" in page.text else page

        page: Reply = wait_for("the import", ended)
        return page

    def preview(self, name: str, text: str) -> Reply:
        fields, files = {"command": "import"}, {"file": (name, text)}
        return self.follow_import(send_files(f"{self.url}/books/import", fields, files, Cookie=self.cookie))

    def import_step(self, page: Reply, step: str, **fields: str) -> Reply:
        id_ = page.field("importId")
        return self.follow_import(self.form(f"/books/import/{id_}", "import", step=step, importId=id_, **fields))

    def import_file(self, name: str, text: str) -> None:
        page = self.preview(name, text)
        page = self.import_step(page, "commit", seal=page.field("seal"), decisions="close")
        require("What changed" in page.text, f"{name} was not imported")
        self.learn_customers()

    def answers(self) -> Json:
        customers: Json = {}
        for name, payer in sorted(self.payers.items()):
            payments = self.payments(name)
            reversals = {it["id"]: self.get(f"payments/{it['id']}/reversals")["reversals"] for it in payments}
            customers[name] = {
                "payer": self.get(f"payers/{payer}"),
                "payments": payments,
                "reversals": {payment: found for payment, found in reversals.items() if found},
                "recovered": self.get(f"recovered?payerId={payer}"),
            }
        head = self.get("audit?limit=1")["entries"][0]
        return {
            "audit": {"seq": head["seq"], "hash": head["hash"]},
            "recovered": self.get("recovered"),
            "customers": customers,
            "invoices": self.get("invoices?limit=500"),
            "reconciliationSummary": self.get("reconciliation")["summary"],
        }


def address_of(name: str) -> str:
    return name.lower().replace(" ", ".") + "@example.com"


def open_for_business(b: Business) -> None:
    log = b.program.log("serve")
    token = wait_for("the set-up link", lambda: re.search(r"token=(\S+)\n", log.read_text()))[1]
    b.form("/setup", "set_up", token=token, name="Owner", **OWNER)
    b.sign_in(OWNER)
    b.form("/settings", "add_user", name="Bookkeeper", role="bookkeeper", **BOOKKEEPER)
    b.grant("collector", 200_000)
    b.patch("settings", name="Format One Plumbing", email="accounts@example.com", callAgentId="collector")
    b.patch("templates/reminder", subject="A reminder from {business}")


def pull_from_pinch(b: Business) -> None:
    """Comes first, because a pull marks every payer that Pinch has as shared."""
    for name, cents in [("External Debit Co", 30_000), ("External Set Aside Co", 9_900)]:
        b.customer(name, 50_000)
        payer = b.control("payers", firstName=name, emailAddress=address_of(name))["id"]
        account = {"bankAccountName": name, "bankAccountBsb": "000000", "bankAccountNumber": "00000456"}
        source = b.pinch(f"payers/{payer}/sources", sourceType="bank-account", **account)["id"]
        debit = {"amount": cents, "description": "Set up in Pinch", "transactionDate": "2027-03-25"}
        b.pinch("payments", payerId=payer, sourceId=source, **debit)
    b.post("pinch/pull")
    b.go_to(1, "10:05")
    b.post(f"payments/{b.debit('External Set Aside Co')['id']}/set-aside")


def lose_a_debit(b: Business, database: Database, backup: Path) -> None:
    b.debtor("Restored Debit Co", 21_000)
    b.program.command(database, "backup", backup)
    b.charge("Restored Debit Co", 21_000)


def first_monday(b: Business) -> None:
    b.go_to(1, "10:15")
    b.patch("settings", agentsStopped=False)
    b.sign_in(OWNER)

    b.customer("Unpaid Co", 11_000)
    b.customer("Bank Likely Co", 33_300)
    b.customer("Bank Confirmed Co", 34_400)
    b.customer("Bank Possible Co", 35_700)
    b.debited("Settled Co", 15_000)
    b.debited("Bounce Released Co", 18_000, "Repairs #insufficient-funds")
    terms = {"instalments": 4, "frequency": "weekly", "startDate": "2027-03-02", "description": "Repairs"}
    plan_payer = b.debtor("Plan Part Way Co", 80_000)
    b.tool("collector", "create_payment_plan", payerId=plan_payer, totalAmountCents=80_000, **terms)
    b.customer("Card Payment Co", 19_000)
    b.control(f"links/{b.check_out(b.link('Card Payment Co'), '190.00')}/pay")

    for case in ["Goodwill Completed", "Goodwill Pending", "Goodwill Bounced", "Reopen Completed", "Reopen Pending"]:
        b.debited(f"Refund {case} Co", 30_000)
    b.debited("Refund Before Payout Co", 30_000)
    b.debited("Refund Failed Co", 30_000)
    b.debited("Void Paid Co", 40_000)
    b.debited("Void Paid Other Open Co", 40_000)
    b.invoice("Void Paid Other Open Co", 100_000)


def record_entries(b: Business) -> None:
    for name, kind, cents in [
        ("Recorded Transfer Co", "transfer", 20_000),
        ("Recorded Cash Co", "cash", 5_000),
        ("Recorded Credit Co", "credit", 6_000),
        ("Recorded Write Off Co", "write_off", 20_000),
        ("Overpaid Credit Co", "transfer", 26_000),
        ("Excess Matched From Co", "transfer", 27_000),
        ("Excess Refunded Co", "transfer", 28_000),
        ("Void Written Off Co", "write_off", 20_000),
    ]:
        b.customer(name, 20_000)
        b.record(name, kind, cents)
    b.customer("Reversed Entry Co", 20_000)
    b.post(f"payments/{b.record('Reversed Entry Co', 'transfer', 12_500)['id']}/reverse", reason="Entered by mistake")
    b.customer("Excess Matched To Co", 25_000)
    b.resolve("Excess Matched From Co", "match", "Same group", invoiceId=b.first_invoice("Excess Matched To Co"))
    b.resolve("Excess Refunded Co", "refunded", "Sent back by transfer")
    b.resolve("Recorded Cash Co", "accept", "The rest is coming")
    b.customer("Void Unpaid Co", 23_000)


# Customer, number, total, and dollars owing on 1 March and on 8 March. The report of 8 March leaves out a None.
IMPORTED = [
    ("Imported Unpaid Co", "ACC-201", 510, 510, 510),
    ("Imported Part Paid Co", "ACC-202", 520, 320, 320),
    ("Imported Paid Co", "ACC-203", 530, 0, None),
    ("Imported Credit Note Co", "ACC-204", 540, 540, 540),
    ("Imported Credit Note Co", "CN-205", -120, -120, -120),
    ("Imported Unlisted Co", "ACC-206", 550, 550, None),
    ("Imported Not Caught Up Co", "ACC-207", 1000, 1000, 1000),
    ("Imported Caught Up Co", "ACC-208", 1000, 1000, 900),
    ("Imported Held Back Co", "ACC-209", 1000, 1000, 600),
]


def import_invoices(b: Business) -> None:
    rows = [
        f"{name},{address_of(name)},NSW,{number},15/01/2027,15/02/2027,{total},{owing}\n"
        for name, number, total, owing, _ in IMPORTED
    ]
    header = "Customer,Email,State,Invoice Number,Invoice Date,Due Date,Amount,Amount Due\n"
    b.import_file("invoices.csv", header + "".join(rows))
    for name in ["Imported Not Caught Up Co", "Imported Caught Up Co", "Imported Held Back Co"]:
        b.authorise(name)
        b.charge(name, 10_000)


def import_report(b: Business) -> None:
    listed = [(name, number, owing) for name, number, _, _, owing in IMPORTED if owing is not None]
    lines = [
        "Aged Receivables Detail",
        "As at 8 March 2027",
        "Contact,Invoice Date,Due Date,Invoice Number,Older,Total",
        *(f"{name},15/01/2027,15/02/2027,{number},{owing},{owing}" for name, number, owing in listed),
        f"Total,,,,,{sum(owing for _, _, owing in listed)}",
    ]
    b.import_file("aged-receivables.csv", "\n".join(lines) + "\n")


def talk_to_customers(b: Business) -> None:
    payer = b.customer("Phone Promise Co", 24_000, mobile="0491 570 156", postcode="2042")
    conversation = b.post("call", payerId=payer)["conversationId"]
    token = find(r'"secret__call_token":\s*"([^"]+)"', send("GET", f"{b.simulator}/simulator/voice/calls").text)
    headers = {"X-Voice-Secret": VOICE_SECRET, "X-Call-Token": token}
    for step in [
        {"tool": "verify_identity", "postcode": "2042"},
        {"tool": "record_promise_to_pay", "date": "2027-03-24"},
    ]:
        reply = send_json("POST", f"{b.url}/voice/tool", step, **headers)
        require(reply["ok"], reply)
    lines = [["agent", "When can you pay?"], ["user", "On the twenty-fourth."]]
    b.control(f"voice/calls/{conversation}/end", result="answered", lines=lines, summary="Promised a transfer.")

    payer = b.customer("Stopped Texts Co", 24_500, mobile="0491 570 157")
    b.post(f"payers/{payer}/link", channel="sms")
    b.go_to(8, "10:10")
    b.control("texts", **{"from": "+61491570157", "body": "STOP"})

    payer = b.customer("Exempt Co", 25_500)
    b.patch(f"payers/{payer}/chasing", isExempt=True)
    b.patch(f"invoices/{b.first_invoice('Exempt Co')}/chasing", isExempt=True)
    b.tool("collector", "flag_account", payerId=b.customer("Disputed Co", 26_500), reason="dispute")


def second_monday(b: Business) -> None:
    b.refund("Refund Goodwill Completed Co", 10_000)
    b.refund("Refund Goodwill Bounced Co", 10_000)
    b.refund("Refund Reopen Completed Co", 10_000, reopen=True)
    b.control(f"refunds/{b.refund('Refund Failed Co', 10_000)['pinchId']}/fail")
    for name in ["Void Paid Co", "Void Paid Other Open Co", "Void Written Off Co", "Void Unpaid Co"]:
        b.void(name)


def add_bank_statement(b: Business) -> None:
    payout = b.get("payouts")["payouts"][-1]
    lines = [
        "Date,Description,Amount",
        "01/03/2027,Transfer from Recorded Transfer Co,200.00",
        f"{date.fromisoformat(payout['date']):%d/%m/%Y},Pinch Payments,{payout['amountCents'] / 100:.2f}",
        "12/03/2027,Transfer from Bank Likely Co,333.00",
        "12/03/2027,Transfer from Bank Confirmed Co,344.00",
        "12/03/2027,Deposit,357.00",
        "12/03/2027,Branch deposit,71.15",
        "12/03/2027,Interest,1.23",
    ]
    files = {"file": ("statement.csv", "\n".join(lines) + "\n")}
    send_files(f"{b.url}/admin/bank/statements", {}, files, Authorization=f"Bearer {ADMIN_KEY}")
    by_amount = {line["amountCents"]: line["lineId"] for line in b.get("bank/lines")["lines"]}
    b.post(f"bank/lines/{by_amount[34_400]}/confirm")
    b.post(f"bank/lines/{by_amount[123]}/dismiss")


def ask_the_owner(b: Business) -> None:
    answers = {"Approval Given Co": "approve", "Approval Denied Co": "deny", "Approval Waiting Co": None}
    b.grant("scoped", 10_000, askOwner=True, payerIds=[b.debtor(name, 36_000) for name in answers])
    for name, answer in answers.items():
        approval = b.charge(name, 36_000, agent="scoped")["approvalId"]
        if answer:
            b.post(f"approvals/{approval}/{answer}")


def last_monday(b: Business) -> None:
    b.void("Void In Flight Co")
    b.invoice("Void In Flight Co", 45_000)
    b.refund("Refund Goodwill Pending Co", 10_000)
    b.refund("Refund Reopen Pending Co", 10_000, reopen=True)
    debit = {"amountCents": 12_000, "date": "2027-03-22", "description": "Repairs", "idempotencyKey": "format-1"}
    b.tool("collector", "schedule_payment", payerId=b.debtor("Scheduled Debit Co", 12_000), **debit)

    files = {
        "invoices": ("invoices.csv", "invoice_id,amount_due\nA-1,50\nA-2,70\n"),
        "payments": ("payments.csv", "payment_id,invoice_id,amount\nP-1,A-1,50\n"),
    }
    send_files(f"{b.url}/books/files", {"command": "reconcile_files"}, files, Cookie=b.cookie)
    page = b.preview("debts.csv", "Who,Ref,By,Sum\nPreviewed Only Co,007,15/02/2027,10\n")
    b.import_step(page, "columns", **{"customer": "0", "number": "1", "due-date": "2", "amount": "3"})


def live_two_weeks(b: Business) -> str:
    """A debit is approved two business days after it goes to the bank, and paid out two more on. Returns a link."""
    first_monday(b)
    record_entries(b)
    import_invoices(b)
    b.go_to(3)
    b.refund("Refund Before Payout Co", 30_000)
    b.go_to(8)
    second_monday(b)
    import_report(b)
    talk_to_customers(b)
    b.go_to(10)
    b.debited("Approved Debit Co", 14_000)
    b.debited("Bounce Waiting Co", 17_000, "Repairs #insufficient-funds")
    b.patch("chasing", isOn=True)
    b.go_to(12)
    b.patch("chasing", isOn=False)
    b.debited("With The Bank Co", 13_000)
    b.debited("Void In Flight Co", 45_000)
    b.control(f"payments/{b.debit('Refund Goodwill Bounced Co')['pinchId']}/dishonour", code="blocked-by-bank")
    b.go_to(15)
    last_monday(b)
    add_bank_statement(b)
    ask_the_owner(b)
    b.customer("Open Checkout Co", 37_000)
    token = b.link("Open Checkout Co")
    b.check_out(token, "370.00")
    b.go_to(15, "10:10")
    return token


def make(program: Program, kind: type[Database], mail: MailSink, folder: Path) -> None:
    work = program.work
    state, early_backup = work / "simulator.jsonl", work / "early-backup.db"
    lost, database = kind(work, "lost"), kind(work, "books")
    with program.listening("simulator", {"SETTLEMATE_CLOCK": START}, "--state", state) as simulator:
        b = Business(program, simulator, mail)
        with b.serving(lost, SETTLEMATE_CLOCK=START):
            open_for_business(b)
            pull_from_pinch(b)
            lose_a_debit(b, lost, early_backup)
        program.command(database, "restore", early_backup)
        with b.serving(database):
            token = live_two_weeks(b)
            b.learn_customers()
            settings = b.get("settings")
            real_now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
            expected = {
                "clock": {"now": settings["now"], "today": settings["today"], "realNow": real_now},
                "secrets": {
                    "agentKeys": b.keys,
                    "sessionCookie": b.cookie,
                    "owner": OWNER,
                    "bookkeeper": BOOKKEEPER,
                    "customerLink": {"payerId": b.payers["Open Checkout Co"], "token": token},
                },
                **b.answers(),
            }
    # The simulator compacts its file as it starts.
    with program.listening("simulator", {}, "--state", state):
        pass

    folder.mkdir()
    if kind is Sqlite:
        # A backup of either database is the same kind of file.
        program.command(database, "backup", work / "backup.db")
        shutil.copyfile(work / "backup.db", folder / "backup.db")
    database.save(folder / kind.file_name)
    shutil.copyfile(state, folder / "simulator.jsonl")
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def check(program: Program, kind: type[Database], mail: MailSink, folder: Path) -> None:
    """Serves a copy of what was kept, and tries each secret on it."""
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    secrets, database = expected["secrets"], kind(program.work, "copy")
    database.load(folder / kind.file_name)
    program.command(database, "audit", "verify", "--expect", expected["audit"]["hash"])
    if kind is Sqlite:
        program.command(kind(program.work, "restored"), "restore", shutil.copy(folder / "backup.db", program.work))
    state = shutil.copyfile(folder / "simulator.jsonl", program.work / "copy.jsonl")
    with ExitStack() as stack:
        b = Business(program, stack.enter_context(program.listening("simulator", {}, "--state", state)), mail)
        stack.enter_context(b.serving(database))
        b.learn_customers()
        for part, answer in b.answers().items():
            require(answer == expected[part], f"the copy gives other {part}")
        b.keys, b.cookie = secrets["agentKeys"], secrets["sessionCookie"]
        for agent in b.keys:
            b.tool(agent, "get_agent_limits")
        require("Format One Plumbing" in b.page("/").text, "the session has ended")
        require("$370.00" in b.page(f"/pay/{secrets['customerLink']['token']}").text, "the link has ended")
        b.sign_in(secrets["owner"])
        b.sign_in(secrets["bookkeeper"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="settlemate, as built from commit 7e8aff0")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent, help="where the two folders go")
    arguments = parser.parse_args()
    if "SETTLEMATE_TEST_POSTGRES" not in os.environ:
        parser.error("run this under scripts/with-postgres")
    with MailSink() as mail:
        for kind in (Sqlite, Postgres):
            with tempfile.TemporaryDirectory() as work:
                program, folder = Program(arguments.binary.resolve(), Path(work)), Path(work) / kind.name
                make(program, kind, mail, folder)
                check(program, kind, mail, folder)
                shutil.copytree(folder, arguments.out / kind.name, dirs_exist_ok=True)
            print(f"Wrote {arguments.out / kind.name}")


if __name__ == "__main__":
    main()
