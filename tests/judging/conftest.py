"""Two dictionaries whose true links are known, and a stand-in for a language model's server."""

import csv
import json
import random
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexlink.engine.labelling import Verdict
from lexlink.reviewing import scoring
from lexlink.reviewing.desk import Desk, Step
from lexlink.reviewing.queue import Filter
from lexlink.reviewing.sources import refresh

MEANINGS = [
    "sloping land beside a river or a lake",
    "a business that keeps and lends money",
    "a small mammal that flies at night",
    "a wooden club for hitting the ball in games",
    "a tall machine for lifting heavy loads",
    "a thick soup of fish and vegetables",
    "a song that is sung in church",
    "a disease of the lungs",
]
# Words of no language, so that only the stand-in knows what they mean.
WORDS = [f"zq{letter}x" for letter in "abcdefgh"]
NUMBERS = range(12, 60)  # one digit after a headword would be a homograph number


def meaning(text):
    return next(
        n for n, names in enumerate(zip(MEANINGS, WORDS, strict=True)) if any(x in text for x in names)
    )


def shown(body):
    """A request's lexemes, as (headword, numbered senses, lettered senses)."""
    blocks = body["messages"][-1]["content"].split("\n\n")
    return [
        (
            block.split()[2],
            re.findall(r"^(\d+)\. (.*)", block, re.M),
            re.findall(r"^([a-z]+)\. (.*)", block, re.M),
        )
        for block in blocks
        if block.startswith("Lexeme")
    ]


def knowing(left, right):
    return [f"{n}{a} exact 97" for n, one in left for a, other in right if meaning(one) == meaning(other)]


def completion(content, finish_reason="stop", refusal=None):
    choice = {"message": {"content": content, "refusal": refusal}, "finish_reason": finish_reason}
    return {"choices": [choice], "usage": {"prompt_tokens": 1000, "completion_tokens": 100}}


class StandIn(ThreadingHTTPServer):
    """`links` answers a lexeme. `reply` may be replaced, and gives a status, headers and a body."""

    daemon_threads = True
    completion, shown = staticmethod(completion), staticmethod(shown)

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.links, self.bodies, self.headers = knowing, [], []
        self.closing = threading.Event()

    def content(self, body):
        answers = [{"lexeme": n, "links": self.links(*sides)} for n, (_, *sides) in enumerate(shown(body), 1)]
        return json.dumps({"answers": answers})

    def answer(self, body):
        return 200, {}, completion(self.content(body))

    reply = answer

    @property
    def asked(self):
        return [lemma for body in self.bodies for lemma, _, _ in shown(body)]

    def batch(self, requests):
        """The lines that a batch service would give for a file."""
        lines = map(json.loads, requests.read_text("utf-8").splitlines())
        return [
            json.dumps(
                {
                    "custom_id": line["custom_id"],
                    "response": {"status_code": 200, "body": body},
                    "error": None,
                }
            )
            for line in lines
            for body in [completion(self.content(line["body"]))]
        ]

    def handle_error(self, request, address):
        """A client that has timed out or been killed is expected."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.headers.append(self.headers)
        status, headers, reply = (
            self.server.reply(body) if self.path == "/v1/chat/completions" else (404, {}, {})
        )
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def teaching(monkeypatch):
    """Teaching takes seconds, so it is off until a test calls this."""
    fewest = scoring._FEWEST_LESSONS
    monkeypatch.setattr(scoring, "_FEWEST_LESSONS", 1000)
    return lambda: monkeypatch.setattr(scoring, "_FEWEST_LESSONS", fewest)


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.delenv("LEXLINK_API_KEY", raising=False)
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def truth(tmp_path, monkeypatch):
    """The true links of left.csv and right.csv, in the working folder. A third of the lexemes are plain."""
    monkeypatch.chdir(tmp_path)
    chance, links = random.Random(0), set()
    left, right = ["id,lemma,pos,definition"], ["id,lemma,pos,definition,translations"]
    for x in NUMBERS:
        lemma, meanings = f"{'doubt' if x % 3 else 'plain'}{x}", chance.sample(range(len(MEANINGS)), 3)
        left += [f"l{x}.{m},{lemma},noun,{MEANINGS[m]}" for m in meanings]
        # Against the order that an offline method would guess.
        for m in (meanings[2], meanings[0]) if x % 3 else meanings:
            right.append(f"r{x}.{m},{lemma},noun," + (f",{WORDS[m]}" if x % 3 else f"{MEANINGS[m]},"))
            links.add((f"l{x}.{m}", f"r{x}.{m}"))
    (tmp_path / "left.csv").write_text("\n".join(left) + "\n")
    (tmp_path / "right.csv").write_text("\n".join(right) + "\n")
    return links


@pytest.fixture
def judge(cli, truth, stand_in):
    """Run the command on those dictionaries, by default against the stand-in."""

    def judge(*options, llm="oracle", project="work.lexlink"):
        way = [] if {"--url", "--requests", "--answers"} & set(options) else ["--url", stand_in.url]
        return cli("judge", project, "left.csv", "right.csv", "--llm", llm, "--jobs", 1, *way, *options)

    return judge


@pytest.fixture
def table():
    def table(path):
        with open(path, encoding="utf-8-sig") as stream:
            return {(row["left_id"], row["right_id"]): row for row in csv.DictReader(stream)}

    return table


@pytest.fixture
def check(truth):
    """Let a person check whole lexemes, by default rightly."""

    def check(*lemmas, linked=lambda left, right: (left, right) in truth):
        desk = Desk("work.lexlink", refresh("work.lexlink", ["left.csv", "right.csv"]), "ana")
        for lemma in lemmas:
            sheet = desk.sheet(desk.listing(Filter(text=lemma, state=""), 1)[0][0]["id"])
            left, right = sheet.lexeme.left, sheet.lexeme.right
            verdicts = [
                Verdict(p.left, p.right, linked(left[p.left].id, right[p.right].id)) for p in sheet.pairs
            ]
            desk.decide(sheet.id, Step(sheet.version, verdicts))
        return desk

    return check
