"""A stand-in for a language model's server, on this machine. It answers at once, so only lexlink is timed."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def _links(lexeme):
    """Each lettered sense goes to the numbered one that has most of its words."""
    numbered = re.findall(r"^(\d+)\. (.*)", lexeme, re.M)
    words = {number: set(re.findall(r"\w{4,}", text)) for number, text in numbered}
    for letter, text in re.findall(r"^([a-z]+)\. (.*)", lexeme, re.M):
        own = set(re.findall(r"\w{4,}", text))
        yield f"{max(words, key=lambda number: len(words[number] & own))}{letter} exact 90"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        blocks = request["messages"][-1]["content"].split("\n\n")
        lexemes = [block for block in blocks if block.startswith("Lexeme")]
        answers = [{"lexeme": n, "links": list(_links(lexeme))} for n, lexeme in enumerate(lexemes, 1)]
        choice = {"message": {"content": json.dumps({"answers": answers})}, "finish_reason": "stop"}
        reply = json.dumps({"choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    """Gives the address for `judge --url`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
