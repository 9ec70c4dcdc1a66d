"""The formats that attachments are written in. Each batch is rendered by the worker that judged it."""
