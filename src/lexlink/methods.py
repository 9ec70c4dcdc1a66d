"""The methods of either task, for what serves both."""

from typing import Any

from lexlink.attaching import methods as attaching
from lexlink.engine.method import Method, Task
from lexlink.files import FilePath
from lexlink.linking import methods as linking


def get_method(
    task: Task, method: str | Method | None = None, model: FilePath | Method | None = None, **options: Any
) -> Method:
    """The method named, `fast` by default, from the user's model or else the packaged one."""
    catalogue = linking.METHODS if task == "link" else attaching.METHODS
    return catalogue.get(method, model, **options)
