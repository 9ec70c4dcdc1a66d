"""Sending a plan's requests a few at a time, and keeping each reply as it arrives."""

from multiprocessing.pool import ThreadPool
from threading import Lock

from lexlink.batches import Progress
from lexlink.files import FilePath
from lexlink.judging.plan import Plan, note
from lexlink.judging.replies import Reply, Tally
from lexlink.judging.server import Server, ServerError
from lexlink.project import answers
from lexlink.project.file import transaction

_MOST_FAILURES = 4  # requests in a row that get no reply
_MOST_USELESS = 12  # replies before the first usable answer


class Asker:
    """`trouble` is the last thing that went wrong at the server, or else why the run stopped early."""

    def __init__(self, project: FilePath, server: Server, plan: Plan) -> None:
        self.project, self.server, self.plan = project, server, plan
        self.tally = Tally()
        self.trouble = ""
        self._stopped = False
        self._failures = self._replies = 0
        self._lock = Lock()

    def run(self, concurrency: int, progress: Progress) -> None:
        done, total = 0, self.plan.asking
        progress("Asking", done, total)
        # Unlike an executor's, this pool's threads do not hold up Ctrl-C while they wait for a reply.
        with ThreadPool(concurrency) as pool:
            try:
                for lexemes in pool.imap_unordered(self._ask, self.plan.requests):
                    done += lexemes
                    progress("Asking", done, total)
            finally:
                self._stopped = True

    def _ask(self, request_id: str) -> int:
        """A thread takes no further request until this one's reply is on disk."""
        if self._stopped:
            return 0
        request, error = self.plan.requests[request_id], None
        # First, so that a project which cannot be written to costs nothing.
        with self._lock, transaction(self.project, write=True) as db:
            note(db, request_id, request)
        try:
            reply = self.server.ask(request.body)
        except ServerError as caught:
            reply, error = Reply(fault=caught.fault), caught
        with self._lock:
            with transaction(self.project, write=True) as db:
                self.tally.keep(db, answers.questions_in(db, request_id), reply)
            if not self._stopped:
                self._weigh_up(error)
        return len(request.questions)

    def _weigh_up(self, error: ServerError | None) -> None:
        """Stop where going on would only waste time or money."""
        if error:
            self._failures += 1
            self.trouble, self._stopped = str(error), error.lasting or self._failures >= _MOST_FAILURES
            return
        self._failures = 0
        self._replies += 1
        if self._replies >= _MOST_USELESS and not self.tally.answered:
            self.trouble, self._stopped = f"stopped after {self._replies} replies that were of no use", True
